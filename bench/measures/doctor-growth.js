import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterMeasure } from '../support/cleanup.js'
import { CACHE, install } from '../support/installs.js'
import { writeLargeProject } from '../support/large-project.js'
import { runNode } from '../support/processes.js'
import { byTurns, mapSamples } from '../support/sampling.js'
import { ours } from '../toolchains.js'

const SCRIPT = join(import.meta.dirname, '../support/read-source.js')
const QUARTER = '750 files'

export async function doctorGrowth({ quick }) {
  const cwd = await install(ours)
  const large = largeProject(3000)
  const contenders = [
    { name: 'ours', job: 'doctor', ...large },
    { name: 'parsing alone', job: 'parse', ...large },
    { name: QUARTER, job: 'doctor', ...largeProject(750) },
  ]
  const plan = { rounds: quick ? 1 : 3, warmUps: 0 }
  const all = await byTurns(contenders, plan, async ({ job, root, faults }) => {
    const cost = JSON.parse((await runNode([SCRIPT, job, root], { cwd })).stdout)
    if (job === 'doctor' && cost.found !== faults)
      throw new Error(`doctor found ${cost.found} of ${faults} faults.`)
    return cost
  })
  const row = (label, baseline, field, unit, target) => {
    const samples = mapSamples({ ours: all.ours, [baseline]: all[baseline] }, (cost) => cost[field])
    return { label, unit, samples, target }
  }
  return [
    row('`doctor --no-run` on 3,000 files', 'parsing alone', 'ms', 'ms', { atMost: 5000 }),
    row('The same, peak memory', 'parsing alone', 'peakMb', 'MB', { atMost: 500 }),
    row('The same, against a quarter of them', QUARTER, 'ms', 'ms', { atMost: 4, times: QUARTER }),
  ]
}

function largeProject(files) {
  const root = mkdtempSync(join(CACHE, 'large-'))
  afterMeasure(() => rmSync(root, { recursive: true, force: true }))
  return { root, faults: writeLargeProject(root, files) }
}
