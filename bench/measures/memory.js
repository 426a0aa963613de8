import { setTimeout as sleep } from 'node:timers/promises'
import { treeMemory } from '../support/processes.js'
import { freshProject } from '../support/projects.js'
import { openBrowser, openDevScreen } from '../support/screens.js'
import { ours } from '../toolchains.js'
import { timeToolSave } from './tool-save.js'

const READINGS = 40
/** A watcher drops a second change of one file within 50 ms. */
const SHORTEST_ROUND_MS = 70

export async function memory({ quick }) {
  const saves = quick ? READINGS : 1000
  const screen = await openDevScreen(await openBrowser(), await freshProject(ours))
  const readings = []
  for (let save = 1; save <= saves; save++) {
    await Promise.all([timeToolSave(screen).then(screen.save), sleep(SHORTEST_ROUND_MS)])
    if (save % (saves / READINGS) === 0) readings.push(await treeMemory(screen.pids))
  }
  await screen.assertStateKept()
  const quarter = (index) => readings.slice((index * READINGS) / 4, ((index + 1) * READINGS) / 4)
  return [
    {
      label: `Memory over ${saves.toLocaleString('en-US')} saves of each kind: highest`,
      unit: 'MB',
      samples: { ours: [Math.max(...readings)] },
      target: { atMost: 600 },
    },
    {
      label: 'Memory in the last quarter of those saves',
      unit: 'MB',
      samples: { ours: quarter(3), 'second quarter': quarter(1) },
      target: { atMost: 1.1, times: 'second quarter' },
    },
  ]
}
