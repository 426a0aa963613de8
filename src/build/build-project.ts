import { join } from 'node:path'
import type { Project } from '../project/index.js'
import { uninterrupted } from '../system/index.js'
import { buildServer } from './build-server.js'
import {
  buildWidgets,
  type WidgetExtras,
  type WrittenWidget,
  writeWidgets,
} from './built-widgets.js'
import type { ServerFile } from './server-files/index.js'
import { dockerfileWarnings, writeServer } from './write-server.js'

export interface ProjectBuild {
  serverFile: string
  serverBytes: number
  serverMap?: string
  /** What else was written for the server, such as the copies of what it reads. */
  serverFiles: ServerFile[]
  widgets: WrittenWidget[]
  /** Packages with a compiled addon, or in `ssr.external`. They must be installed beside the server. */
  outsidePackages: string[]
  warnings: string[]
}

export interface BuildOptions extends WidgetExtras {
  outDir?: string
  /** Makes a server that tells its process what its tools throw, and gives its source map. */
  traced?: boolean
}

/** Builds everything in memory first, so that a failure leaves the last build as it was. */
export async function buildProject(
  project: Project,
  { outDir = join(project.root, 'dist'), traced, ...extras }: BuildOptions = {},
): Promise<ProjectBuild> {
  const warnings: string[] = []
  const pending = buildWidgets(project, warnings, extras)
  const [built, server] = await Promise.all([pending, buildServer(project, pending, { traced })])

  const serverFile = join(outDir, 'server.js')
  const [serverFiles, widgets] = await uninterrupted(async () => {
    const copies = await writeServer(server, outDir, warnings)
    return [copies, await writeWidgets(project, built, outDir)] as const
  })
  warnings.push(...(await dockerfileWarnings(project, server)))
  return {
    serverFile,
    serverBytes: Buffer.byteLength(server.code),
    serverMap: server.map,
    serverFiles,
    widgets,
    outsidePackages: server.outside.map(({ name }) => name),
    warnings: [...new Set([...warnings, ...server.warnings])],
  }
}
