import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { sep } from 'node:path'
import { gzipSync } from 'node:zlib'
import { packTar } from 'modern-tar'
import { glob } from 'tinyglobby'
import { findPackageRoot, readManifest } from '../project/index.js'
import { ownPackage, ownPath, readText } from '../system/index.js'

/** How a new project depends on this package, and the tarball to put in it where that takes one. */
export interface Toolchain {
  specifier: string
  tarball?: { path: string; content: Uint8Array }
}

export async function toolchainForProject(): Promise<Toolchain> {
  const { name, version } = ownPackage
  if (await cameFromRegistry()) return { specifier: `^${version}` }
  const content = await packSelf()
  // Package managers cache a local tarball by its path, so other content needs another name.
  const hash = createHash('sha256').update(content).digest('hex').slice(0, 8)
  const path = `vendor/${name}-${version}-${hash}.tgz`
  return { specifier: `file:${path}`, tarball: { path, content } }
}

/** `npx` and its kin leave a package.json beside their node_modules, which says what was asked for. */
async function cameFromRegistry(): Promise<boolean> {
  const [installedIn = '', ...inside] = ownPath().split(`${sep}node_modules${sep}`)
  const root = inside.length > 0 ? findPackageRoot(installedIn) : undefined
  if (root === undefined) return false
  const { dependencies, devDependencies } = await readManifest(root)
  const specifier = { ...dependencies, ...devDependencies }[ownPackage.name]
  // What is neither a path, a URL nor a tarball's name is a version range or a tag.
  return specifier !== undefined && !/[:/\\]|^\.|\.(tgz|tar|gz)$/.test(specifier)
}

/** What `npm pack` would pack. npm itself may be absent, and would run our `prepare` script. */
async function packSelf(): Promise<Uint8Array> {
  const manifest = JSON.parse(await readText(ownPath('package.json')))
  const paths = await glob([...manifest.files, 'README.md', 'LICENSE'], { cwd: ownPath() })
  const files = new Map<string, string | Uint8Array>()
  const shipped = { ...manifest, scripts: undefined, devDependencies: undefined }
  files.set('package.json', JSON.stringify(shipped, null, 2))
  for (const path of paths.sort()) files.set(path, readFileSync(ownPath(path)))
  const entries = [...files].map(([path, body]) => ({
    header: {
      name: `package/${path}`,
      size: Buffer.byteLength(body),
      mode: path.startsWith('bin/') ? 0o755 : 0o644,
      // A fixed time, so that the same files give the same tarball.
      mtime: new Date('2000-01-01'),
    },
    body,
  }))
  // The default level takes twice as long, for a tenth less.
  return gzipSync(await packTar(entries), { level: 3 })
}
