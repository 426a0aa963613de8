import { callUnderLoad } from '../support/load.js'
import { freshProject } from '../support/projects.js'
import { ours } from '../toolchains.js'
import { startBuilt } from './calls.js'

export async function soak({ quick }) {
  const { url } = await startBuilt(await freshProject(ours))
  const [clients, seconds] = [200, quick ? 3 : 60]
  const { right, wrong, lost } = await callUnderLoad(url, { clients, seconds })
  const row = (label, count, target) => ({ label, unit: '', samples: { ours: [count] }, target })
  return [
    row(`Soak, ${clients} clients for ${seconds} s: right answers`, right),
    row('Soak: wrong answers', wrong, { atMost: 0 }),
    row('Soak: lost answers', lost, { atMost: 0 }),
  ]
}
