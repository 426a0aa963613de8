import { callUnderLoad } from '../support/load.js'
import { freshProjects } from '../support/projects.js'
import { byTurns } from '../support/sampling.js'
import { startListening } from '../support/waiting.js'
import { TOOLCHAINS } from '../toolchains.js'
import { buildProject } from './build.js'

export async function startBuilt(project) {
  await buildProject(project)
  return startListening(project, project.serve)
}

export async function calls({ quick }) {
  const servers = []
  for (const project of await freshProjects(TOOLCHAINS)) servers.push(await startBuilt(project))
  const plan = quick ? { rounds: 1 } : { rounds: 11, warmUps: 2 }
  const samples = await byTurns(servers, plan, async ({ name, url }) => {
    const { perSecond, wrong, lost } = await callUnderLoad(url, { clients: 16, seconds: 1 })
    if (wrong + lost > 0) throw new Error(`${name} gave ${wrong} wrong answers, and lost ${lost}.`)
    return perSecond
  })
  // The hand-wired server is the bare SDK handler.
  const target = { atLeast: 0.9, times: 'hand-wired' }
  return [{ label: 'Built server, calls a second', unit: '', samples, target }]
}
