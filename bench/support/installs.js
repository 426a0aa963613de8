// Installs live outside the checkout, and last from run to run.

import { createHash } from 'node:crypto'
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { glob } from 'tinyglobby'
import { ours } from '../toolchains.js'
import { run, runNode } from './processes.js'

export const CACHE = join(await realpath(tmpdir()), 'create-mcp-app-bench')
export const PROJECTS = join(import.meta.dirname, '../projects')

const started = new Map()

function oncePerRun(key, work) {
  if (!started.has(key)) started.set(key, work())
  return started.get(key)
}

const npmInstall = (cwd, ...packages) =>
  run('npm', ['install', '--prefer-offline', '--save-dev', ...packages], { cwd })

/** Builds and packs the checkout, and resolves with the tarball's path. */
export function packCheckout() {
  return oncePerRun('tarball', async () => {
    const folder = join(CACHE, 'tarball')
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder, { recursive: true })
    await run('npm', ['pack', '--pack-destination', folder], { cwd: join(PROJECTS, '../..') })
    const [packed] = await glob('*.tgz', { cwd: folder, absolute: true })
    // npm knows a local tarball by its path, so other content needs another name.
    const hash = createHash('sha256').update(readFileSync(packed)).digest('hex').slice(0, 8)
    const tarball = join(folder, `create-mcp-app-${hash}.tgz`)
    renameSync(packed, tarball)
    return tarball
  })
}

export function copyManifest(toolchain, root) {
  mkdirSync(root, { recursive: true })
  copyFileSync(join(PROJECTS, toolchain.name, 'package.json'), join(root, 'package.json'))
}

/** Resolves with a folder that holds the toolchain's packages. */
export function install(toolchain, folder = toolchain.name) {
  return oncePerRun(folder, async () => {
    const root = join(CACHE, folder)
    copyManifest(toolchain, root)
    await npmInstall(root, ...(toolchain === ours ? [await packCheckout()] : []))
    return root
  })
}

/** Resolves with the root of what `create-mcp-app --yes` makes today, installed. */
export async function installGenerated() {
  const create = join(await install(ours), 'node_modules/create-mcp-app/bin/create-mcp-app.js')
  const root = join(CACHE, 'generated')
  const [modules, setAside] = [join(root, 'node_modules'), `${root}-modules`]
  if (existsSync(modules)) renameSync(modules, setAside)
  rmSync(root, { recursive: true, force: true })
  await runNode([create, root, '--yes', '--no-install', '--package-manager', 'npm'])
  if (existsSync(setAside)) renameSync(setAside, modules)
  await npmInstall(root)
  return root
}
