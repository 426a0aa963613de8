import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { TEMPLATES } from '../../src/create/choices.js'
import { installedProject } from '../support/installed.js'
import { CELLS, named } from './cells.js'

/** The most that a page may weigh as shipped, in bytes. */
const SIZES = { 'table in vanilla': 20_000, 'form in vanilla': 25_000, 'table in react': 240_000 }

/** The shared install has every template's packages, so a build would not miss these. */
function undeclaredImports(root: string) {
  const read = (file) => readFileSync(join(root, file), 'utf8')
  const { dependencies, devDependencies } = JSON.parse(read('package.json'))
  const declared = { ...dependencies, ...devDependencies }
  return globSync(['{src,test}/**/*.{ts,tsx,vue,svelte,css}', '*.{ts,js}'], { cwd: root })
    .flatMap((file) => [...read(file).matchAll(/(?:from |import[ (])'((?:@[\w-]+\/)?[\w-]+)['/]/g)])
    .map(([, name]) => name)
    .filter((name) => !(name in declared))
}

/** The installed package's own build. In one process, Vite and the compilers load only once. */
async function build(root: string) {
  const manifest = createRequire(join(root, 'package.json')).resolve('create-mcp-app/package.json')
  const load = (path) => import(new URL(path, pathToFileURL(manifest)).href)
  const { loadProject } = await load('dist/project/project.js')
  const { buildProject } = await load('dist/build/build-project.js')
  return buildProject(await loadProject(root))
}

test.for(named(CELLS))('%s builds', async ([, cell]) => {
  const root = await installedProject(cell)
  expect(undeclaredImports(root)).toEqual([])
  const { widgets, warnings, outsidePackages } = await build(root)
  expect({ warnings, outsidePackages }).toEqual({ warnings: [], outsidePackages: [] })
  expect(widgets.map(({ name, html }) => [name, html.includes('ui/initialize')])).toEqual([
    [TEMPLATES[cell.template].widget, true],
  ])
  const limit = SIZES[`${cell.template} in ${cell.framework}`]
  if (limit) expect(Buffer.byteLength(widgets[0].html)).toBeLessThanOrEqual(limit)
})
