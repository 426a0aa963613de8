import { realpathSync } from 'node:fs'
import { normalizePath, type Plugin } from 'vite'
import type { Project } from '../project/index.js'
import { FACTORY_EXPORTS, NO_FACTORY } from '../runtime/factory.js'
import { ownPath } from '../system/index.js'

export const SERVER_ENTRY = 'virtual:mcp-app/server'
/** Stands for the built widgets until both builds are done, so that neither waits for the other. */
export const WIDGETS_MARK = '__MCP_APP_BUILT_WIDGETS__'
const PRELUDE = 'virtual:mcp-app/prelude'

const specifier = (file: string): string => JSON.stringify(normalizePath(file))
const runtime = (name: string): string => specifier(ownPath('dist', 'runtime', `${name}.js`))

export type Target = 'node' | 'workers'

/** What each target does before the user's module loads, and after. */
function codeFor(project: Project, target: Target): { prepare: string; start: string } {
  if (target === 'workers') {
    return {
      prepare: `
        import { env } from 'cloudflare:workers'
        import { prepareWorker } from ${runtime('worker')}
        prepareWorker(env, widgets)`,
      start: `
        import { startWorker } from ${runtime('worker')}
        export default startWorker(app)`,
    }
  }
  // From `import.meta.url`, because a framework's bundler may not know `import.meta.filename`.
  const file =
    "import { fileURLToPath } from 'node:url'\nconst file = fileURLToPath(import.meta.url)"
  return {
    prepare: `${file}
      import { dirname } from 'node:path'
      import { prepareProcess } from ${runtime('prepare-process')}
      prepareProcess(dirname(file), widgets)`,
    start: `${file}
      import { start } from ${runtime('start')}
      const started = await start({ ...app, file, defaultPort: ${Number(project.port)} })
      const { handler, fetch: fetchHandler } = started
      export { handler, fetchHandler as fetch }`,
  }
}

/** The built server's first modules. */
export function serverEntry(project: Project, target: Target, traced = false): Plugin {
  const { prepare, start } = codeFor(project, target)
  const sources: Record<string, string> = {
    // The prelude comes first, because the user's module may read a setting or a URI as it loads.
    [SERVER_ENTRY]: `
      import { widgets } from '${PRELUDE}'
      import * as serverModule from ${specifier(project.serverEntry)}
      import { factoryOf } from ${runtime('factory')}
      import { sdk } from ${runtime(`sdk-line-${project.sdkLine}`)}
      import { traced } from ${runtime('tool-errors')}
      const app = { factory: ${traced ? 'traced' : ''}(factoryOf(serverModule)), widgets, sdk }
      ${start}`,
    [PRELUDE]: `export const widgets = ${WIDGETS_MARK}\n${prepare}`,
  }
  return {
    name: 'mcp-app:server-entry',
    enforce: 'pre',
    resolveId: { filter: { id: /^virtual:mcp-app\// }, handler: (id) => `\0${id}` },
    load: { filter: { id: /^\0virtual:mcp-app\// }, handler: (id) => sources[id.slice(1)] },
    buildEnd(error) {
      const id = normalizePath(realpathSync(project.serverEntry))
      const names = error ? undefined : this.getModuleInfo(id)?.exports
      // `*` stands for a re-export, whose names only running the module would tell.
      if (names && !names.some((name) => [...FACTORY_EXPORTS, '*'].includes(name))) {
        this.error({ message: NO_FACTORY, id })
      }
    },
  }
}
