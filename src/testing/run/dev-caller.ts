import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import type { RequestOptions, Tool } from '@modelcontextprotocol/client'
import { createParser } from 'eventsource-parser'
import { UserError } from '../../system/index.js'
import type { Caller } from '../server-connection.js'

const HEADERS = {
  accept: 'application/json, text/event-stream',
  'content-type': 'application/json',
}

/**
 * Asks the project's `dev`, which answers each request on its own and needs no handshake. Loading
 * the SDK's client for that would add a tenth to a run.
 */
export function devCaller(url: string): Caller {
  const closed = new AbortController()
  const ask = (method: string, params = {}, options: RequestOptions = {}): Promise<never> => {
    const signal = AbortSignal.any([closed.signal, options.signal ?? closed.signal])
    return post(url, method, params, { ...options, signal })
  }
  return {
    request: ({ method, params }: { method: string; params?: object }, options?: object) =>
      ask(method, params, options),
    callTool: (params, options) => ask('tools/call', params, options),
    readResource: (params) => ask('resources/read', params),
    listResources: () => ask('resources/list'),
    async listTools() {
      const tools: Tool[] = []
      const cursors = new Set<string | undefined>([undefined])
      for (const cursor of cursors) {
        const page: { tools: Tool[]; nextCursor?: string } = await ask('tools/list', { cursor })
        tools.push(...page.tools)
        cursors.add(page.nextCursor)
      }
      return { tools }
    },
    close: async () => closed.abort(),
  }
}

async function post(
  url: string,
  method: string,
  params: { _meta?: object },
  { signal, timeout, onprogress }: RequestOptions,
): Promise<never> {
  const _meta = onprogress ? { ...params._meta, progressToken: 1 } : params._meta
  const sent = request(url, { method: 'POST', headers: HEADERS, signal, timeout, agent: false })
  sent.on('timeout', () => sent.destroy(new Error('Request timed out')))
  sent.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }))
  const [response] = await once(sent, 'response')
  for await (const text of messagesIn(response)) {
    const message = JSON.parse(text)
    if (message.method === 'notifications/progress') onprogress?.(message.params)
    if (message.error) throw Object.assign(new UserError(message.error.message), message.error)
    if (message.result) return message.result as never
  }
  throw new UserError('dev ended the request without an answer.')
}

async function* messagesIn(response: IncomingMessage): AsyncGenerator<string> {
  const events: string[] = []
  const parser = createParser({ onEvent: ({ data }) => data && events.push(data) })
  const isStream = response.headers['content-type']?.includes('text/event-stream')
  let body = ''
  for await (const chunk of response.setEncoding('utf8')) {
    if (isStream) parser.feed(chunk)
    else body += chunk
    yield* events.splice(0)
  }
  if (body) yield body
}
