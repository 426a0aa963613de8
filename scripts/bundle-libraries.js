// Package managers spend most of an install resolving, so the libraries that `src` imports from
// devDependencies ship inside `dist`.

import { cp, readFile, writeFile } from 'node:fs/promises'
import { createRequire, isBuiltin } from 'node:module'
import { dirname, join, relative } from 'node:path'
import MagicString from 'magic-string'
import { glob } from 'tinyglobby'
import { build, normalizePath, parseSync } from 'vite'

export const root = join(import.meta.dirname, '..')
const LIBRARIES = join(root, 'dist/libraries')
const ENTRY = 'virtual:library/'
const EVERY_EXPORT = '*'
/** Only its parser is used. Without a hint the rest of the compiler would ship too. */
const SVELTE_COMPILER = /node_modules[\\/](svelte|aria-query|axobject-query)[\\/]/
/** A file that is read and not imported, such as a script for a page. */
const RESOLVED_FILE = /createRequire\(import\.meta\.url\)\.resolve\((['"][@\w][^'"]*['"])\)/dg
/** A library that synchronous code loads when it first needs it. */
const REQUIRED =
  /const \{ ([\w, ]+) \} = createRequire\(import\.meta\.url\)\((['"][@\w][^'"]*['"])\)/dg

export const manifest = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'))
// Optional peers are named in `peerDependenciesMeta` alone. That is enough for pnpm and Yarn, and
// keeps npm from fetching each one's list of versions, and those of its peers, at every install.
const installed = Object.keys({ ...manifest.dependencies, ...manifest.peerDependenciesMeta })

const packageOf = (specifier) => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')
const isInstalled = (specifier) => installed.includes(packageOf(specifier))
export const isBundled = (specifier) =>
  /^[@\w]/.test(specifier) && !isBuiltin(specifier) && !isInstalled(specifier)
const entryNameOf = (specifier) => specifier.replace('@', '').replaceAll('/', '-')

/** Bundles what `files` import into `dist/libraries`, and points their imports there. */
export async function bundleLibraries(files) {
  const uses = (await Promise.all(files.map(redirectToLibraries))).flat()
  const namesByLibrary = new Map()
  for (const { specifier, names } of uses.filter((use) => use.names)) {
    namesByLibrary.set(specifier, [...(namesByLibrary.get(specifier) ?? []), ...names])
  }
  const copied = new Set(uses.filter((use) => !use.names).map((use) => use.specifier))
  await Promise.all([bundle(namesByLibrary), ...[...copied].map(copyWithLicence)])
}

async function redirectToLibraries(file) {
  const code = await readFile(file, 'utf8')
  const uses = usesIn(file, code).filter(({ specifier }) => isBundled(specifier))
  const edited = new MagicString(code)
  for (const { specifier, names, start, end } of uses) {
    const target = join(LIBRARIES, names ? `${entryNameOf(specifier)}.mjs` : specifier)
    edited.update(start, end, `'${normalizePath(relative(dirname(file), target))}'`)
  }
  if (uses.length > 0) await writeFile(file, edited.toString())
  return uses
}

/** Each specifier in a module, with its place and, where it is imported, the names taken from it. */
function usesIn(file, code) {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, code).module
  const nameOf = ({ importName: { kind, name } }) =>
    name ?? (kind === 'Default' ? 'default' : EVERY_EXPORT)
  const use = ({ start, end }, names) => ({
    specifier: /^['"](.*)['"]$/.exec(code.slice(start, end))?.[1] ?? '',
    names,
    start,
    end,
  })
  return [
    ...staticImports.map(({ moduleRequest, entries }) => use(moduleRequest, entries.map(nameOf))),
    ...staticExports
      .flatMap(({ entries }) => entries.filter((entry) => entry.moduleRequest))
      .map((entry) => use(entry.moduleRequest, [nameOf(entry)])),
    ...dynamicImports.map(({ moduleRequest }) => use(moduleRequest, [EVERY_EXPORT])),
    ...[...code.matchAll(REQUIRED)].map(({ 1: names, indices: [, , [start, end]] }) =>
      use({ start, end }, names.split(', ')),
    ),
    ...[...code.matchAll(RESOLVED_FILE)].map(({ indices: [, [start, end]] }) =>
      use({ start, end }),
    ),
  ]
}

/** One entry a specifier, so that a command loads only the libraries that it imports. */
function bundle(namesByLibrary) {
  const entries = {
    name: 'library-entries',
    resolveId: { filter: { id: new RegExp(`^${ENTRY}`) }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: new RegExp(`^\0${ENTRY}`) },
      handler(id) {
        const specifier = id.slice(`\0${ENTRY}`.length)
        return reexport(specifier, new Set(namesByLibrary.get(specifier)))
      },
    },
  }
  const input = [...namesByLibrary.keys()].sort().map((name) => [entryNameOf(name), ENTRY + name])
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [entries],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node20.19',
      outDir: LIBRARIES,
      emptyOutDir: false,
      license: { fileName: 'licenses.md' },
      rolldownOptions: {
        input: Object.fromEntries(input),
        external: isInstalled,
        treeshake: { moduleSideEffects: [{ test: SVELTE_COMPILER, sideEffects: false }] },
        output: {
          // Vitest leaves `.mjs` to Node, and would compile `.js` again in every run.
          entryFileNames: '[name].mjs',
          chunkFileNames: 'shared/[name]-[hash].mjs',
          comments: { jsdoc: false },
        },
      },
    },
  })
}

function reexport(specifier, names) {
  const from = `from '${specifier}'`
  const all = names.delete(EVERY_EXPORT) ? `export * ${from}` : ''
  return `export { ${[...names].sort()} } ${from}\n${all}`
}

async function copyWithLicence(specifier) {
  await cp(createRequire(import.meta.url).resolve(specifier), join(LIBRARIES, specifier))
  const cwd = join(root, 'node_modules')
  for (const path of await glob(`${packageOf(specifier)}/LICEN[CS]E*`, { cwd })) {
    await cp(join(cwd, path), join(LIBRARIES, path))
  }
}
