import { ask } from '../support/mcp.js'
import { addWidget, freshProjects } from '../support/projects.js'
import { byTurns, SETTLE_MS, timed } from '../support/sampling.js'
import { startDev, until } from '../support/waiting.js'
import { handWired, TOOLCHAINS } from '../toolchains.js'

export async function newWidget({ quick }) {
  // By hand, a new widget takes edits to the server and the Vite config, and a restart.
  const projects = await freshProjects(TOOLCHAINS.filter((toolchain) => toolchain !== handWired))
  const servers = await Promise.all(projects.map(startDev))
  let added = 0
  const samples = await byTurns(servers, { rounds: quick ? 2 : 9, pauseMs: SETTLE_MS }, (server) =>
    timed(() => addAndAwait(server, `added-${++added}-widget`)),
  )
  const target = { atMost: 0.8, times: 'mcp-use' }
  return [{ label: 'New widget to `resources/list`', unit: 'ms', samples, target }]
}

function addAndAwait(server, name) {
  addWidget(server, name)
  return until(server, `the widget ${name}`, async () => {
    const { resources } = await ask(server.url, 'resources/list')
    return resources.some(({ uri }) => uri.includes(name))
  })
}
