import { rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { execa } from 'execa'
import { glob } from 'tinyglobby'
import { build } from 'vite'
import { bundleLibraries, root } from './bundle-libraries.js'
import { bundleToolchain } from './bundle-toolchain.js'
import { keepPublicTypes } from './public-types.js'

/** `src/a/browser/b.entry.ts` becomes the classic script `dist/a/browser/b.js`, and `b.css`. */
function bundleForBrowser(entry) {
  const name = basename(entry).replace(/\.entry\.tsx?$/, '')
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: join('dist', dirname(entry)),
      emptyOutDir: false,
      license: { fileName: `${name}.licenses.md` },
      lib: {
        entry: join('src', entry),
        formats: ['iife'],
        name: 'entry',
        fileName: () => `${name}.js`,
        cssFileName: name,
      },
    },
  })
}

/** Everything that runs in Node or goes into a user's bundles, with its types where they are public. */
async function compile() {
  const options = { cwd: root, preferLocal: true, stdio: 'inherit' }
  await execa('tsc', ['-p', 'tsconfig.build.json'], options)
  // `tsc` writes types beside each of its files, which tells them from the browser's bundles.
  const types = await glob('**/*.d.ts', { cwd: join(root, 'dist'), absolute: true })
  const scripts = types.map((file) => file.replace(/\.d\.ts$/, '.js'))
  await bundleLibraries(await bundleToolchain(scripts))
  await keepPublicTypes(types)
}

await rm(join(root, 'dist'), { recursive: true, force: true })
const entries = await glob('**/browser/*.entry.{ts,tsx}', { cwd: join(root, 'src') })
await Promise.all([compile(), ...entries.map(bundleForBrowser)])
