import { setTimeout as sleep } from 'node:timers/promises'
import { ask } from './mcp.js'
import { startServer } from './processes.js'
import { FIRST_TEXT } from './projects.js'

const POLL_MS = 4
const PATIENCE_MS = 60_000

/** Asks again and again, through errors too, and resolves with the first truthy answer. */
export async function until({ name, root }, what, check) {
  const deadline = Date.now() + PATIENCE_MS
  let cause
  while (Date.now() < deadline) {
    try {
      const answer = await check()
      if (answer) return answer
    } catch (error) {
      cause = error
    }
    await sleep(POLL_MS)
  }
  throw new Error(`Waited in vain for ${what} from ${name}. See ${root}.log.`, { cause })
}

export function untilToolSays(server, text) {
  return until(server, `a tool that says "${text}"`, async () => {
    const { tools } = await ask(server.url, 'tools/list')
    return tools.some(({ description }) => description === text)
  })
}

/** Starts a project's `dev` or `serve` commands, and resolves once they list the tool. */
export async function startListening(project, commands) {
  const server = await startServer(project, commands)
  await untilToolSays(server, FIRST_TEXT)
  return server
}

export const startDev = (project) => startListening(project, project.dev)
