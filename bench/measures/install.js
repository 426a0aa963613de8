import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterMeasure } from '../support/cleanup.js'
import { CACHE, copyManifest, packCheckout } from '../support/installs.js'
import { run, runNode } from '../support/processes.js'
import { byTurns, mapSamples } from '../support/sampling.js'
import { sizeOf } from '../support/sizes.js'
import { ours, TOOLCHAINS } from '../toolchains.js'

const FOLDER = join(CACHE, 'from-nothing')
const ROOT = join(FOLDER, 'my-app')
const CREATE = join(import.meta.dirname, '../../bin/create-mcp-app.js')
const BARE = 'bare `npm install`'
const clear = () => rmSync(FOLDER, { recursive: true, force: true })

export async function install({ quick }) {
  afterMeasure(clear)
  const [tarball, manifest] = [await packCheckout(), await bareManifest()]
  const npmInstall = (name, prepare) => ({ name, prepare, command: ['npm', 'install'] })
  const contenders = [
    { ...ours, command: ['npx', '--yes', '--package', tarball, 'create-mcp-app', '.', '--yes'] },
    npmInstall(BARE, () => writeFileSync(join(ROOT, 'package.json'), manifest)),
    ...TOOLCHAINS.filter((other) => other !== ours).map((other) =>
      npmInstall(other.name, () => copyManifest(other, ROOT)),
    ),
  ]
  const samples = await byTurns(contenders, { rounds: quick ? 1 : 5, warmUps: 0 }, fromNothing)
  return [
    {
      label: '`npx` on an empty cache to an installed project',
      unit: 's',
      samples: mapSamples(samples, ({ ms }) => ms / 1000),
      target: { atMost: 1.5, times: BARE },
    },
    {
      label: 'The same, in CPU time',
      unit: 's',
      samples: mapSamples(samples, ({ cpuSeconds }) => cpuSeconds),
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

/** The new project's package.json without our package: what its user would install anyway. */
async function bareManifest() {
  clear()
  await runNode([CREATE, ROOT, '--yes', '--no-install'])
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  delete manifest.devDependencies['create-mcp-app']
  return JSON.stringify(manifest)
}

async function fromNothing({ command, prepare }) {
  clear()
  mkdirSync(ROOT, { recursive: true })
  prepare?.()
  const env = { npm_config_cache: join(FOLDER, 'npm-cache') }
  const startedAt = performance.now()
  const child = run('sh', ['-c', '"$@" && times', 'sh', ...command], { cwd: ROOT, env })
  let beforeInstallMs
  for await (const line of child) {
    if (line.startsWith('Installing with')) beforeInstallMs = performance.now() - startedAt
  }
  const ms = performance.now() - startedAt
  const cpuSeconds = secondsIn((await child).stdout.split('\n').at(-1))
  return { ms, cpuSeconds, beforeInstallMs, ...(await sizeOf(join(ROOT, 'node_modules'))) }
}

/** The last line of `times` is the user and the system time of all children: `0m6.2s 0m2.7s`. */
function secondsIn(line) {
  const times = [...line.matchAll(/(\d+)m([\d.]+)s/g)]
  return times.reduce((sum, [, minutes, seconds]) => sum + minutes * 60 + Number(seconds), 0)
}
