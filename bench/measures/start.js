import { freshProjects } from '../support/projects.js'
import { byTurns } from '../support/sampling.js'
import { startDev } from '../support/waiting.js'
import { TOOLCHAINS } from '../toolchains.js'

export function sampleStarts(projects, quick) {
  return byTurns(projects, { rounds: quick ? 1 : 7 }, async (project) => {
    const server = await startDev(project)
    const took = performance.now() - server.startedAt
    await server.stop()
    return took
  })
}

export async function start({ quick }) {
  const samples = await sampleStarts(await freshProjects(TOOLCHAINS), quick)
  const target = { atMost: 0.5, times: 'mcp-use' }
  return [{ label: '`dev` start to the first `tools/list`', unit: 'ms', samples, target }]
}
