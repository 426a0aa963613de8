import { join } from 'node:path'
import { runNode } from '../support/processes.js'
import { freshProjects } from '../support/projects.js'
import { byTurns, mapSamples, timed } from '../support/sampling.js'
import { sizeOf } from '../support/sizes.js'
import { TOOLCHAINS } from '../toolchains.js'

export async function buildProject(project) {
  for (const args of project.build) await runNode(args, { cwd: project.root })
}

export async function build({ quick }) {
  const projects = await freshProjects(TOOLCHAINS)
  const samples = await byTurns(projects, { rounds: quick ? 1 : 11 }, async (project) => ({
    ms: await timed(() => buildProject(project)),
    ...(await sizeOf(join(project.root, project.shipped))),
  }))
  return [
    {
      label: '`build`, widget and server',
      unit: 'ms',
      samples: mapSamples(samples, ({ ms }) => ms),
      target: { atMost: 0.7, times: 'mcp-use' },
    },
    {
      label: 'React counter widget, shipped',
      unit: 'kB',
      samples: mapSamples(samples, ({ bytes }) => bytes / 1000),
      target: { atMost: 445 },
    },
  ]
}
