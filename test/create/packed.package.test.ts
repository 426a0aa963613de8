// One newcomer's install, from the packed tarball, outside the checkout.

import { existsSync, lstatSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { globSync } from 'tinyglobby'
import { parseSync } from 'vite'
import { beforeAll, expect, inject, test } from 'vitest'
import { checkout } from '../support/cli.js'
import { runIn } from '../support/generated.js'
import { packedTarball } from '../support/tarball.js'
import { tempFolder } from '../support/temp.js'

const root = join(tempFolder(), 'new app')
const dist = join(root, 'node_modules/create-mcp-app/dist')
const read = (...path) => readFileSync(join(...path), 'utf8')

beforeAll(async () => {
  // `create` needs nothing but the tarball, so unpacking stands in for the install of `npx`.
  const cwd = tempFolder()
  await runIn(cwd, ['tar', '-xzf', await packedTarball()])
  await runIn(cwd, ['node', 'package/bin/create-mcp-app.js', root], inject('onlineEnv'))
})

test('npm installs the pinned versions, and leaves a whole lockfile', async () => {
  const pins = JSON.parse(read(dist, '../templates/pins/sdk-2.json'))
  const { packages } = JSON.parse(read(root, 'package-lock.json'))
  const unpinned = Object.keys(packages).filter(
    (path) => packages[path].integrity !== pins[path]?.integrity,
  )
  expect(unpinned).toEqual(['node_modules/create-mcp-app'])
  expect(packages['node_modules/create-mcp-app'].dev).toBe(true)
  expect(packages['node_modules/vite'].dev).toBe(true)
  expect(packages['node_modules/zod'].dev).toBeUndefined()
  expect((await runIn(root, ['npm', 'ls', '--all'])).stdout).not.toContain('extraneous')
})

test('node_modules holds one Vite, and at most 150 MB', () => {
  const files = globSync('node_modules/**', { cwd: root, dot: true, followSymbolicLinks: false })
  expect(files.filter((path) => path.endsWith('node_modules/vite/package.json'))).toHaveLength(1)
  const bytes = files.reduce((sum, path) => sum + lstatSync(join(root, path)).size, 0)
  expect(bytes).toBeLessThanOrEqual(150e6)
})

test('every import of the package is of a file that ships or a package that it declares', () => {
  const { name, dependencies, peerDependenciesMeta } = JSON.parse(read(dist, '../package.json'))
  const declared = [name, ...Object.keys({ ...dependencies, ...peerDependenciesMeta })]
  const isThere = (file, specifier) =>
    specifier.startsWith('.')
      ? existsSync(join(dist, file, '..', specifier))
      : isBuiltin(specifier) || declared.some((name) => `${specifier}/`.startsWith(`${name}/`))

  const missing = globSync('**/*.{js,mjs}', { cwd: dist }).flatMap((file) => {
    const code = read(dist, file)
    const { staticImports, dynamicImports } = parseSync(file, code).module
    return [...staticImports, ...dynamicImports]
      .map(({ moduleRequest: { start, end } }) => /^['"](.*)['"]$/.exec(code.slice(start, end)))
      .filter((literal) => literal && !isThere(file, literal[1]))
      .map(([specifier]) => `${file}: ${specifier}`)
  })
  expect(missing).toEqual([])
})

test('every bundled library loads, and its licence ships', async () => {
  const cwd = join(dist, 'libraries')
  const entries = globSync('*.mjs', { cwd })
  const imports = entries.map((file) => `import '${pathToFileURL(join(cwd, file))}'`)
  await runIn(root, ['node', '--input-type=module', '--eval', imports.join('\n')])

  const sections = read(cwd, 'licenses.md')
    .split(/^## (?=\S+ - \d)/m)
    .slice(1)
  // A package may name its licence and ship no text of it.
  const hasText = (section) =>
    globSync('licen[cs]e*', {
      cwd: join(checkout, 'node_modules', section.split(' ')[0]),
      caseSensitiveMatch: false,
    }).length > 0
  expect(sections.filter((section) => !/^\S+ - \S+ \(.+\)/.test(section))).toEqual([])
  expect(sections.filter(hasText).filter((section) => !/copyright/i.test(section))).toEqual([])
  const licensed = sections.map((text) => text.split(' ')[0].replace('@', '').replace('/', '-'))
  expect(entries).toContain('commander.mjs')
  expect(entries.filter((file) => !licensed.some((name) => file.startsWith(name)))).toEqual([])
  expect(read(cwd, 'axe-core/LICENSE')).toContain('Mozilla Public License')
})

test('the project builds', async () => {
  await runIn(root, ['node', join(dist, '../bin/mcp-app.js'), 'build'])
  expect(existsSync(join(root, 'dist/widgets/flow-runs.html'))).toBe(true)
})
