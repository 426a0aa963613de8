// Node spends longer finding and linking hundreds of small modules than running them, so the
// toolchain ships as a few chunks. What goes into a user's own bundles stays file by file.

import { rm } from 'node:fs/promises'
import { join, relative } from 'node:path'
import { glob } from 'tinyglobby'
import { build, normalizePath } from 'vite'
import { manifest, root } from './bundle-libraries.js'

const DIST = join(root, 'dist')
const SHIPS_TO_USERS = /^(runtime|widget)\//

/** The files that something names by their path. Each keeps its place in `dist`. */
const ENTRIES = [
  ...Object.values(manifest.exports).flatMap((path) => /^\.\/dist\/(.+)/.exec(path)?.[1] ?? []),
  // For `bin`.
  'cli/{program,run,commands/create/index}.js',
  // Child processes and threads.
  '**/*-process.js',
  'dev/server/worker/main.js',
  // For `bench`, `scripts` and `test`.
  'build/build-project.js',
  'create/toolchain.js',
  'doctor/diagnose.js',
  'project/project.js',
  'sandbox/{find,launch}-browser.js',
  'system/compile-cache.js',
]

const inDist = (file) => normalizePath(relative(DIST, file))
const shipsToUsers = (file) => SHIPS_TO_USERS.test(inDist(file))

/** Replaces the toolchain's part of `files` with chunks, and resolves with the scripts that are left. */
export async function bundleToolchain(files) {
  const entries = await glob(ENTRIES, { cwd: DIST, absolute: true })
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    build: {
      ssr: true,
      outDir: DIST,
      emptyOutDir: false,
      target: 'node20.19',
      rolldownOptions: {
        input: Object.fromEntries(
          entries.filter((file) => !shipsToUsers(file)).map((file) => [inDist(file), file]),
        ),
        external: (id, _importer, isResolved) =>
          isResolved ? shipsToUsers(id) : /^[@\w]{2}/.test(id),
        makeAbsoluteExternalsRelative: true,
        // So that importing a folder's index loads only the part that is used.
        treeshake: { moduleSideEffects: false },
        output: {
          entryFileNames: '[name]',
          // As deep as `system/own-package.ts`, which finds the package from its own place.
          chunkFileNames: 'chunks/[name]-[hash].js',
          comments: { jsdoc: false },
        },
      },
    },
  })
  const written = output.map(({ fileName }) => normalizePath(join(DIST, fileName)))
  const replaced = files.filter((file) => !shipsToUsers(file) && !written.includes(file))
  await Promise.all(replaced.map((file) => rm(file)))
  return [...written, ...files.filter(shipsToUsers)]
}
