import { pathToFileURL } from 'node:url'
import type { McpServer } from '@modelcontextprotocol/server'
import { resolve } from 'import-meta-resolve'
import type { FetchHandler, ServerFactory } from '../../../runtime/sdk.js'
import { answerWith, type McpRequest } from '../../endpoint/exchange.js'
import type { ThreadData } from '../thread-protocol.js'
import { addDevEntries } from './dev-entries.js'

/** Makes the handler that the built server would answer this request with. */
export type CreateHandler = (factory: ServerFactory, request: McpRequest) => Promise<FetchHandler>

interface Line {
  McpServer: typeof McpServer
  createHandler: CreateHandler
}

const FIRST_STATELESS_VERSION = '2026-07-28'

/** Imports the project's SDK and runs it once, since much of it loads only at first use. */
export async function loadSdk({ root, sdkLine }: ThreadData): Promise<CreateHandler> {
  const { McpServer, createHandler } = sdkLine === 1 ? await loadLine1() : await loadLine2(root)
  const request = {
    url: 'http://localhost/mcp',
    headers: { accept: 'application/json, text/event-stream', 'content-type': 'application/json' },
    body: { jsonrpc: '2.0', id: 0, method: 'tools/list' },
    authInfo: undefined,
  }
  const factory = (): McpServer => addDevEntries(new McpServer({ name: '', version: '' }), [], true)
  const handler = await createHandler(factory, request)
  await answerWith(handler, request, { head() {}, write() {} }, new AbortController().signal)
  return createHandler
}

/** Line 1 is a peer dependency, so our import is the project's copy. */
async function loadLine1(): Promise<Line> {
  const [{ sdk }, mcp] = await Promise.all([
    import('../../../runtime/sdk-line-1.js'),
    import('@modelcontextprotocol/sdk/server/mcp.js'),
  ])
  return {
    McpServer: mcp.McpServer as never,
    async createHandler(factory, { headers }) {
      const isLegacy = (headers['mcp-protocol-version'] ?? '') < FIRST_STATELESS_VERSION
      if (isLegacy) return sdk.createHandler(factory)
      return (await import('./line-1-bridge.js')).createBridgedHandler(factory)
    },
  }
}

/** The handler tests servers with `instanceof`, so it must come from the project's copy. */
async function loadLine2(root: string): Promise<Line> {
  const sdk: typeof import('@modelcontextprotocol/server') = await import(line2Of(root))
  return {
    McpServer: sdk.McpServer,
    createHandler: async (factory) => sdk.createMcpHandler(factory),
  }
}

function line2Of(root: string): string {
  const name = '@modelcontextprotocol/server'
  try {
    return resolve(name, pathToFileURL(`${root}/`).href)
  } catch {
    // A project of widgets alone need not have it.
    return name
  }
}
