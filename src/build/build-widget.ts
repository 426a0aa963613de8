import { isAbsolute, normalize } from 'node:path'
import { normalizePath, type Plugin } from 'vite'
import { viteSingleFile } from 'vite-plugin-singlefile'
import type { Project, Widget } from '../project/index.js'
import { type BlockedImport, findBlockedImports } from './blocked-imports.js'
import { BuildFault } from './build-fault.js'
import { bundle } from './bundle.js'
import { createScales, type PagePart } from './largest-parts.js'
import { mapPage } from './map-page.js'
import { refusePrivateFile } from './private-files.js'
import { tidyPage } from './tidy-page.js'

export interface WidgetBuild {
  html: string
  /** The absolute paths of the source files that went in. */
  files: string[]
  warnings: string[]
  /** With `weighed`: what makes a large page large. */
  largestParts?: PagePart[]
}

export interface WidgetBuildOptions {
  /** Ends the script with its source map, which `splitMap` takes off again. */
  mapped?: boolean
  weighed?: boolean
}

/** Builds one widget into a single HTML file, in memory. */
export async function buildWidget(
  project: Project,
  widget: Widget,
  { mapped, weighed }: WidgetBuildOptions = {},
): Promise<WidgetBuild> {
  const subject = `The widget "${widget.name}"`
  const files = new Set<string>()
  const [takeMap, addMap] = mapped ? mapPage(project.root) : []
  const blocked: BlockedImport[] = []
  const scales = weighed ? createScales(project.root) : undefined
  const { output, warnings } = await bundle(project, subject, widget.html, {
    plugins: [
      findBlockedImports(project.root, blocked),
      scales?.plugin,
      tidyPage(),
      takeMap,
      viteSingleFile(),
      addMap,
      recordSources(project, files),
    ],
    build: { modulePreload: false },
  })

  const page = output.find(({ fileName }) => fileName.endsWith('.html'))
  if (page?.type !== 'asset') {
    throw new BuildFault(subject, { message: 'Vite gave no HTML. Check `build` in its config.' })
  }
  // A worker's own warning has its line, which the file that it leaves behind has not.
  const hasWorker = blocked.some(({ kind }) => kind === 'worker')
  const leftOut = output
    .filter((file) => file !== page && !(hasWorker && file.fileName.endsWith('.js')))
    .map(
      ({ fileName }) =>
        `${fileName} cannot go into the single file, so it will not load. ` +
        'Import it with `?inline`, or serve it from an origin that widget.config.ts declares.',
    )
  const html = String(page.source)
  return {
    html,
    files: [...files],
    warnings: [...warnings, ...blocked.map(({ warning }) => warning), ...leftOut],
    largestParts: scales?.largestPartsOf(html, files),
  }
}

/** Notes each file that goes in, and refuses those that no widget may carry. */
function recordSources(project: Project, files: Set<string>): Plugin {
  const use = (id: string, usedBy?: string): void => {
    const file = id.replace(/\?.*$/, '')
    refusePrivateFile(project, normalizePath(file), usedBy)
    files.add(normalize(file))
  }
  return {
    name: 'mcp-app:record-sources',
    enforce: 'post',
    // What `url()`, `src` and `new URL()` name is no module, and shows only here.
    config: () => ({
      build: {
        assetsInlineLimit(file) {
          use(file)
          return true
        },
      },
    }),
    buildEnd() {
      for (const id of this.getModuleIds()) {
        if (isAbsolute(id)) use(id, this.getModuleInfo(id)?.importers[0])
      }
    },
  }
}
