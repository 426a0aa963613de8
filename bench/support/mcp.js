// Bare JSON-RPC over HTTP. An SDK client would take about as much CPU as the server it measures.

import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { createParser } from 'eventsource-parser'

const HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
  'mcp-protocol-version': '2025-11-25',
}
const TIMEOUT_MS = 30_000

let lastId = 0

/** Resolves with the message that answers the request, or with nothing if none has its id. */
export async function send(url, method, params, agent) {
  const id = ++lastId
  const response = await new Promise((resolve, reject) => {
    const call = request(url, { method: 'POST', headers: HEADERS, agent, timeout: TIMEOUT_MS })
    call.on('timeout', () => call.destroy(new Error(`No answer to ${method}.`)))
    call.on('response', resolve).on('error', reject)
    call.end(JSON.stringify({ jsonrpc: '2.0', id, method, params }))
  })
  const body = await text(response)
  if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode}: ${body}`)
  const messages = []
  if (response.headers['content-type'].startsWith('text/event-stream'))
    createParser({ onEvent: ({ data }) => data && messages.push(data) }).feed(body)
  else messages.push(body)
  return messages.map((each) => JSON.parse(each)).find((message) => message.id === id)
}

export async function ask(url, method, params) {
  const answer = await send(url, method, params)
  if (!answer?.result) throw new Error(`${method} failed: ${JSON.stringify(answer)}`)
  return answer.result
}

/** The page that a host would show for the server's tool. */
export async function readWidget(url) {
  const { tools } = await ask(url, 'tools/list')
  const uri = tools.find(({ name }) => name === 'count')._meta.ui.resourceUri
  return (await ask(url, 'resources/read', { uri })).contents[0].text
}
