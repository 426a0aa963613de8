import { existsSync } from 'node:fs'
import { type InlineConfig, mergeConfig } from 'vite'
import type { Project } from '../project/index.js'
import type { BuiltWidget } from '../runtime/with-widgets.js'
import { posixRelative } from '../system/index.js'
import { BuildFault } from './build-fault.js'
import { bundle } from './bundle.js'
import { mapFromRoot } from './map-page.js'
import { keepNativePackagesOutside } from './native-packages.js'
import { type OutsidePackage, recordOutside } from './outside-packages.js'
import { SERVER_ENTRY, serverEntry, WIDGETS_MARK } from './server-entry.js'
import { findServerFiles, type Shipment } from './server-files/index.js'

const SUBJECT = 'The server'

export interface ServerBuild {
  code: string
  /** Of a traced server. */
  map?: string
  outside: OutsidePackage[]
  /** The files and folders that it reads. */
  files: Shipment['sources']
  warnings: string[]
}

/** The server for Node, with what it needs beside it. */
export async function buildServer(
  project: Project,
  widgets: Promise<BuiltWidget[]>,
  { traced = false } = {},
): Promise<ServerBuild> {
  const outside = new Map<string, OutsidePackage>()
  const shipment: Shipment = { sources: new Map(), warnings: [] }
  const { code, map, warnings } = await bundleServer(project, widgets, {
    plugins: [
      serverEntry(project, 'node', traced),
      findServerFiles(project.root, shipment),
      keepNativePackagesOutside(),
      recordOutside(project, outside),
    ],
    ssr: { target: 'node' },
    build: { sourcemap: traced && 'hidden' },
    // CommonJS packages expect these, and an ES module has neither.
    define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
  })
  return {
    code,
    map,
    outside: [...outside.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    files: shipment.sources,
    warnings: [...warnings, ...shipment.warnings],
  }
}

/** Bundles the `serverEntry()` of `targetConfig` into one module, with all it imports and the widgets. */
export async function bundleServer(
  project: Project,
  widgets: Promise<BuiltWidget[]>,
  targetConfig: InlineConfig,
): Promise<Pick<ServerBuild, 'code' | 'map' | 'warnings'>> {
  const file = posixRelative(project.root, project.serverEntry)
  if (!existsSync(project.serverEntry)) {
    const message = `There is no ${file}. Add it, or name yours in mcpApp({ server }).`
    throw new BuildFault(SUBJECT, { message })
  }

  const sdk = `@modelcontextprotocol/${project.sdkLine === 1 ? 'sdk' : 'server'}`
  const config: InlineConfig = {
    // Our runtime must use the project's copy of the SDK, which checks servers by `instanceof`.
    resolve: { dedupe: [sdk] },
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node20.19',
      minify: false,
      rolldownOptions: {
        output: {
          format: 'es',
          codeSplitting: false,
          comments: { jsdoc: false },
          ...mapFromRoot(project.root),
        },
      },
    },
  }
  const { output, warnings } = await bundle(
    project,
    SUBJECT,
    SERVER_ENTRY,
    mergeConfig(config, targetConfig),
  )

  const chunk = output.find((item) => item.type === 'chunk')
  if (!chunk) throw new BuildFault(SUBJECT, { message: 'Vite gave no code. Check its config.' })
  const json = JSON.stringify(await widgets)
  return {
    code: chunk.code.replace(WIDGETS_MARK, () => json),
    map: chunk.map?.toString(),
    warnings,
  }
}
