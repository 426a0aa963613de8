import { registerAppTool } from '@modelcontextprotocol/ext-apps/server'
import { McpServer } from '@modelcontextprotocol/server'
import { widgetUri } from 'create-mcp-app/server'
import { count, definition } from './tool'

export default function createServer(): McpServer {
  const server = new McpServer({ name: 'bench', version: '1.0.0' })
  const _meta = { ui: { resourceUri: widgetUri('counter') } }
  registerAppTool(server, 'count', { ...definition, _meta }, count)
  return server
}
