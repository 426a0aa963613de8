import { runNode } from '../support/processes.js'
import { freshProjects } from '../support/projects.js'
import { byTurns, timed } from '../support/sampling.js'
import { TOOLCHAINS } from '../toolchains.js'

export async function buildProject(project) {
  for (const args of project.build) await runNode(args, { cwd: project.root })
}

export async function build({ quick }) {
  const projects = await freshProjects(TOOLCHAINS)
  const samples = await byTurns(projects, { rounds: quick ? 1 : 11 }, (project) =>
    timed(() => buildProject(project)),
  )
  const target = { atMost: 0.5, times: 'mcp-use' }
  return [{ label: '`build`, widget and server', unit: 'ms', samples, target }]
}
