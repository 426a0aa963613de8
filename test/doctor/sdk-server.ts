import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { McpServer as Line1Server } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { resource, serve, tool } from './scripted-server.js'

/** The sound sample app on a real SDK. `change` goes into its tool's config. */
export function sdkApp(line, change = {}) {
  const server = new (line === 1 ? Line1Server : McpServer)({ name: 'sample', version: '1.0.0' })
  const { name, result, inputSchema: _, ...config } = tool()
  const { uri, listing, contents } = resource()
  server.registerTool(name, { ...config, ...change }, async () => {
    // Like any tool that does some I/O, it is still at work when the next request arrives.
    await setTimeout(20)
    return result
  })
  server.registerResource('sample', uri, listing, () => ({ contents }))
  return server
}

export function serveLine2(factory, options) {
  return serve(toNodeHandler(createMcpHandler(factory, options)))
}

function guarded(listener) {
  return serve((request, response) =>
    listener(request, response).catch(() => response.writeHead(500).end()),
  )
}

export function serveStateless(factory) {
  return guarded(async (request, response) => {
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined })
    response.on('close', () => transport.close())
    await factory().connect(transport)
    await transport.handleRequest(request, response)
  })
}

export async function serveOneTransport(server, sessionIdGenerator) {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator })
  await server.connect(transport)
  return guarded((request, response) => transport.handleRequest(request, response))
}

export function serveSessions(factory, { headers = {}, sessions = new Map() } = {}) {
  return guarded(async (request, response) => {
    response.setHeaders(new Headers(headers))
    if (request.method === 'OPTIONS') return response.writeHead(204).end()
    let transport = sessions.get(request.headers['mcp-session-id'])
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => sessions.set(id, transport),
        onsessionclosed: (id) => sessions.delete(id),
      })
      await factory().connect(transport)
    }
    await transport.handleRequest(request, response)
  })
}
