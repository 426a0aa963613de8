import { registerAppTool } from '@modelcontextprotocol/ext-apps/server'
import { McpServer } from '@modelcontextprotocol/server'
import { widgetUri } from 'create-mcp-app/server'
import { z } from 'zod'
import { Greeting } from './schema'

// This runs once for each request, so state belongs outside it.
export default function createServer(): McpServer {
  const server = new McpServer({ name: '__NAME__', version: '1.0.0' })

  registerAppTool(
    server,
    'greet',
    {
      title: 'Greet',
      description: 'Shows a greeting.',
      inputSchema: z.object({ name: z.string().default('world').describe('Whom to greet.') }),
      outputSchema: Greeting,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      _meta: { ui: { resourceUri: widgetUri('greeting') } },
    },
    async ({ name }) => {
      const message = `Hello, ${name}!`
      return {
        // The model reads the text, and the widget draws the data.
        content: [{ type: 'text', text: message }],
        structuredContent: { message } satisfies Greeting,
      }
    },
  )

  return server
}
