import { MCPServer } from 'mcp-use'
import { count, definition } from './src/tool'

const server = new MCPServer({ name: 'bench', version: '1.0.0' })

server.tool({ name: 'count', ...definition, view: { name: 'counter' } }, count)

export default server
