import { builtinModules } from 'node:module'
import { join } from 'node:path'
import { esmExternalRequirePlugin } from 'vite'
import type { Project } from '../../project/index.js'
import { uninterrupted, writeAtomically } from '../../system/index.js'
import type { ProjectBuild } from '../build-project.js'
import { bundleServer } from '../build-server.js'
import { buildWidgets, type WidgetExtras, writeWidgets } from '../built-widgets.js'
import { serverEntry } from '../server-entry.js'
import { refuseWhatCannotRun } from './cannot-run.js'
import { ensureWranglerConfig } from './wrangler-config.js'

const NODE_MODULES = [/^node:/, ...builtinModules]

/** Builds `dist/worker.js`, a module for Cloudflare Workers with `nodejs_compat`. */
export async function buildWorker(project: Project, extras?: WidgetExtras): Promise<ProjectBuild> {
  const warnings: string[] = []
  const pending = buildWidgets(project, warnings, extras)
  const worker = bundleServer(project, pending, {
    plugins: [
      serverEntry(project, 'workers'),
      refuseWhatCannotRun(project.root, warnings),
      // A Worker has no `require`, so a CommonJS package's calls of it become imports.
      esmExternalRequirePlugin({ external: NODE_MODULES }),
    ],
    ssr: {
      target: 'webworker',
      resolve: { conditions: ['workerd', 'worker', 'module', 'browser', 'production'] },
    },
    resolve: { builtins: [...NODE_MODULES, /^cloudflare:/] },
    environments: { ssr: { keepProcessEnv: true } },
  })
  const [built, { code, warnings: ofServer }] = await Promise.all([pending, worker])

  const serverFile = join(project.root, 'dist', 'worker.js')
  const widgets = await uninterrupted(async () => {
    await writeAtomically(serverFile, code)
    return writeWidgets(project, built)
  })
  const config = await ensureWranglerConfig(project)
  return {
    serverFile,
    serverBytes: Buffer.byteLength(code),
    serverFiles: config.written,
    widgets,
    outsidePackages: [],
    warnings: [...new Set([...warnings, ...ofServer, ...config.warnings])],
  }
}
