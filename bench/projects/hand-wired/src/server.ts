import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import {
  RESOURCE_MIME_TYPE as mimeType,
  registerAppResource,
  registerAppTool,
} from '@modelcontextprotocol/ext-apps/server'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { count, definition } from './tool'

const uri = 'ui://counter/index.html'

const handler = createMcpHandler(() => {
  const server = new McpServer({ name: 'bench', version: '1.0.0' })
  registerAppTool(server, 'count', { ...definition, _meta: { ui: { resourceUri: uri } } }, count)
  registerAppResource(server, 'counter', uri, {}, async () => ({
    contents: [{ uri, mimeType, text: await readFile('dist/counter/index.html', 'utf8') }],
  }))
  return server
})

createServer(toNodeHandler(handler)).listen(Number(process.env.PORT), '127.0.0.1')
