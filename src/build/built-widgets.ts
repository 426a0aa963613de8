import { createHash } from 'node:crypto'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Project } from '../project/index.js'
import { findWidgets, loadWidgetConfig, uriOf, type Widget } from '../project/index.js'
import type { BuiltWidget } from '../runtime/with-widgets.js'
import { uninterrupted, writeAtomically } from '../system/index.js'
import { buildWidget } from './build-widget.js'
import { splitMap } from './inline-map.js'
import type { PagePart } from './largest-parts.js'
import { manifestOf, manifestPath, pageNameOf } from './widget-manifest.js'
import { widgetsModule } from './widgets-module.js'

/** Each build holds a whole module graph in memory, so many widgets take turns. */
const WIDGETS_AT_ONCE = 4

export type WrittenWidget = BuiltWidget & { file: string }

/** What a build works out only on request. It fills each map that it is given. */
export interface WidgetExtras {
  /** From a page as it ships to the same page with its source map. */
  mappedPages?: Map<string, string>
  /** By a widget's name. */
  largestParts?: Map<string, PagePart[]>
}

/** Builds every widget in memory, and adds to `warnings`. */
export async function buildWidgets(
  project: Project,
  warnings: string[],
  { mappedPages, largestParts }: WidgetExtras = {},
): Promise<BuiltWidget[]> {
  const buildOne = async (widget: Widget): Promise<BuiltWidget> => {
    const [page, config] = await Promise.all([
      buildWidget(project, widget, { mapped: !!mappedPages, weighed: !!largestParts }),
      loadWidgetConfig(project.root, widget),
    ])
    warnings.push(...page.warnings)
    const html = splitMap(page.html).plain
    mappedPages?.set(html, page.html)
    largestParts?.set(widget.name, page.largestParts ?? [])
    // Hosts cache a widget's policy along with its page, so both go into the hash.
    const hash = createHash('sha256').update(html).update(JSON.stringify(config)).digest('hex')
    const uri = uriOf(widget, hash.slice(0, 10))
    return { name: widget.name, uri, html, config }
  }

  const widgets = await findWidgets(project)
  const built: BuiltWidget[] = []
  for (let first = 0; first < widgets.length; first += WIDGETS_AT_ONCE) {
    built.push(...(await Promise.all(widgets.slice(first, first + WIDGETS_AT_ONCE).map(buildOne))))
  }
  return built
}

/** Writes `widgets/` in `outDir`: the pages, their manifest, and the module that registers them. */
export async function writeWidgets(
  project: Project,
  built: BuiltWidget[],
  outDir: string = join(project.root, 'dist'),
): Promise<WrittenWidget[]> {
  const folder = join(outDir, 'widgets')
  const widgets = built.map((widget) => ({ ...widget, file: join(folder, pageNameOf(widget)) }))
  const files = await widgetsModule(built)
  // Not in `outDir` itself, which may hold the user's own CommonJS server.
  if (project.manifest.type !== 'module') files.set('package.json', '{ "type": "module" }\n')
  await uninterrupted(async () => {
    await Promise.all([
      ...widgets.map(({ file, html }) => writeAtomically(file, html)),
      ...[...files].map(([name, text]) => writeAtomically(join(folder, name), text)),
    ])
    // A running server may read the manifest at any time, so it never names a page that is not there.
    await writeAtomically(manifestPath(outDir), `${JSON.stringify(manifestOf(built), null, 2)}\n`)
    await removeOtherPages(folder, new Set(widgets.map(({ file }) => file)))
  })
  return widgets
}

async function removeOtherPages(folder: string, current: Set<string>): Promise<void> {
  const stale = (await readdir(folder))
    .map((name) => join(folder, name))
    .filter((file) => file.endsWith('.html') && !current.has(file))
  await Promise.all(stale.map((file) => rm(file, { force: true })))
}
