import { join } from 'node:path'
import { cyan, dim, green } from 'kolorist'
import type { ProjectBuild } from '../../../build/build-project.js'
import type { WidgetExtras } from '../../../build/built-widgets.js'
import { manifestPath, type PagePart } from '../../../build/index.js'
import { syncTypes } from '../../../build/types/index.js'
import { loadProject, type Project } from '../../../project/index.js'
import { ProjectFault, posixRelative, printable } from '../../../system/index.js'
import { print, printWarning } from '../../print.js'

interface Row {
  file: string
  bytes: number
  uri?: string
  parts?: PagePart[]
}

/** What a build wrote. Without a server it has only widgets. */
type Built = Pick<ProjectBuild, 'widgets' | 'warnings'> & Partial<ProjectBuild>

export async function build({ target }: { target: 'node' | 'workers' }): Promise<void> {
  const [project, buildProject] = await Promise.all([
    loadProject(),
    target === 'workers'
      ? import('../../../build/workers/index.js').then((it) => it.buildWorker)
      : import('../../../build/build-project.js').then((it) => it.buildProject),
  ])
  const hasServer = project.hasOwnServer || target === 'workers'
  const largestParts = new Map<string, PagePart[]>()
  const built: Built = await (hasServer ? buildProject : buildAlone)(project, { largestParts })
  const { widgets, serverFile, serverBytes = 0, serverFiles = [], outsidePackages = [] } = built
  await syncTypes(project.root, { widgets: widgets.map(({ name }) => name) })

  for (const warning of new Set(built.warnings)) printWarning(warning)
  if (outsidePackages.length > 0) {
    printWarning(
      `These have compiled addons or are in ssr.external, so they are left out: ${outsidePackages.join(', ')}. ` +
        'dist/package.json lists them: run `npm install` in dist wherever the server runs.',
    )
  }
  printFiles([
    ...widgets.map(({ name, file, html, uri }) => ({
      file,
      bytes: Buffer.byteLength(html),
      uri,
      parts: largestParts.get(name),
    })),
    ...(serverFile ? [{ file: serverFile, bytes: serverBytes }] : []),
    ...serverFiles,
  ])
  const done = `${green('✓')} Built in ${Math.round(performance.now())} ms`
  if (hasServer) return print(done)
  const manifest = posixRelative(process.cwd(), manifestPath(join(project.root, 'dist')))
  print(`${done}, with no server`)
  print(dim(`  Yours takes the widgets from ${printable(manifest)}, or from index.js beside it.`))
}

async function buildAlone(project: Project, extras: WidgetExtras): Promise<Built> {
  const { buildWidgets, writeWidgets } = await import('../../../build/built-widgets.js')
  const warnings: string[] = []
  const built = await buildWidgets(project, warnings, extras)
  if (built.length === 0) {
    const folder = posixRelative(project.root, project.widgetsDir)
    throw new ProjectFault(
      `There is no src/server.ts, and no widget in ${folder}. Make one with \`mcp-app add NAME\`.`,
    )
  }
  return { widgets: await writeWidgets(project, built), warnings }
}

function printFiles(files: Row[]): void {
  const rows = files.map((row) => ({
    ...row,
    file: printable(posixRelative(process.cwd(), row.file)),
  }))
  const width = Math.max(...rows.map(({ file }) => file.length))
  for (const { file, bytes, uri = '', parts = [] } of rows) {
    const size = `${(bytes / 1000).toFixed(1)} kB`.padStart(10)
    print(`${cyan(file.padEnd(width))} ${size}${uri && `  ${dim(uri)}`}`)
    for (const part of parts) {
      print(dim(`  about ${Math.round(part.bytes / 1000)} kB is ${printable(part.name)}`))
    }
  }
}
