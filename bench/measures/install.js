import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterMeasure } from '../support/cleanup.js'
import { CACHE, copyManifest, packCheckout } from '../support/installs.js'
import { run } from '../support/processes.js'
import { byTurns, mapSamples } from '../support/sampling.js'
import { sizeOf } from '../support/sizes.js'
import { ours, TOOLCHAINS } from '../toolchains.js'

const FOLDER = join(CACHE, 'from-nothing')
const clear = () => rmSync(FOLDER, { recursive: true, force: true })

export async function install({ quick }) {
  afterMeasure(clear)
  const samples = await byTurns(TOOLCHAINS, { rounds: quick ? 1 : 3, warmUps: 0 }, fromNothing)
  return [
    {
      label: '`npx` on an empty cache to an installed project',
      unit: 's',
      samples: mapSamples(samples, ({ ms }) => ms / 1000),
      target: { atMost: 1.5, times: 'hand-wired' },
    },
    {
      label: "Of that, before the project's own install starts",
      unit: 's',
      samples: { ours: samples.ours.map(({ beforeInstallMs }) => beforeInstallMs / 1000) },
    },
    {
      label: '`node_modules`, its files',
      unit: 'MB',
      samples: mapSamples(samples, ({ bytes }) => bytes / 1e6),
      target: { atMost: 150 },
    },
    {
      label: '`node_modules`, as `du -sm` counts it',
      unit: 'MiB',
      samples: mapSamples(samples, ({ onDisk }) => onDisk / 2 ** 20),
      target: { atMost: 150 },
    },
  ]
}

async function fromNothing(toolchain) {
  clear()
  mkdirSync(FOLDER)
  const root = join(FOLDER, 'my-app')
  const env = { npm_config_cache: join(FOLDER, 'npm-cache') }
  const create = ['--yes', '--package', await packCheckout(), 'create-mcp-app', root, '--yes']
  if (toolchain !== ours) copyManifest(toolchain, root)
  const startedAt = performance.now()
  const child =
    toolchain === ours
      ? run('npx', create, { cwd: FOLDER, env })
      : run('npm', ['install'], { cwd: root, env })
  let beforeInstallMs
  for await (const line of child) {
    if (line.startsWith('Installing with')) beforeInstallMs = performance.now() - startedAt
  }
  const ms = performance.now() - startedAt
  return { ms, beforeInstallMs, ...(await sizeOf(join(root, 'node_modules'))) }
}
