import { Agent } from 'node:http'
import { send } from './mcp.js'

/**
 * Each client calls the tool on a connection of its own, as fast as it is answered. No two calls
 * have the same input, so an answer that reaches the wrong client counts as wrong.
 */
export async function callUnderLoad(url, { clients, seconds }) {
  const tally = { right: 0, wrong: 0, lost: 0 }
  const startedAt = performance.now()
  let calls = 0

  async function outcome(agent) {
    const from = ++calls
    const params = { name: 'count', arguments: { from } }
    const answer = await send(url, 'tools/call', params, agent).catch(() => undefined)
    if (!answer) return 'lost'
    const { structuredContent, content } = answer.result ?? {}
    const isRight =
      structuredContent?.count === from + 1 && content?.[0]?.text === `The count is ${from + 1}.`
    return isRight ? 'right' : 'wrong'
  }

  async function client() {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 })
    while (performance.now() - startedAt < seconds * 1000) tally[await outcome(agent)]++
    agent.destroy()
  }

  await Promise.all(Array.from({ length: clients }, client))
  return { ...tally, perSecond: tally.right / ((performance.now() - startedAt) / 1000) }
}
