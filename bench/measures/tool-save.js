import { freshProjects, newText, saveTool } from '../support/projects.js'
import { byTurns, SETTLE_MS, timed } from '../support/sampling.js'
import { startDev, untilToolSays } from '../support/waiting.js'
import { TOOLCHAINS } from '../toolchains.js'

export function timeToolSave(server) {
  const text = newText()
  return timed(() => {
    saveTool(server, text)
    return untilToolSays(server, text)
  })
}

export function sampleToolSaves(servers, quick) {
  return byTurns(servers, { rounds: quick ? 2 : 11, pauseMs: SETTLE_MS }, timeToolSave)
}

export async function toolSave({ quick }) {
  const servers = await Promise.all((await freshProjects(TOOLCHAINS)).map(startDev))
  const samples = await sampleToolSaves(servers, quick)
  const target = { atMost: 0.8, times: 'mcp-use' }
  return [{ label: 'Tool save to a changed `tools/list`', unit: 'ms', samples, target }]
}
