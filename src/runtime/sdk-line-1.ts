import { ResourceTemplate } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js'
import { refusal } from './refusal.js'
import type { Sdk } from './sdk.js'

// The casts bridge two packages' types for objects that work alike.
export const sdk: Sdk = {
  createHandler: (factory) => ({
    async fetch(request, options) {
      // Without sessions there is no stream to open and nothing to delete.
      if (request.method !== 'POST') return refusal(405, 'Method not allowed.', { allow: 'POST' })
      const server = await factory()
      const transport = new WebStandardStreamableHTTPServerTransport({})
      request.signal.addEventListener('abort', () => void server.close())
      await server.connect(transport as never)
      return transport.handleRequest(request, options)
    },
    close: async () => {},
  }),
  async serveStdio(factory) {
    const server = await factory()
    await server.connect(new StdioServerTransport() as never)
  },
  unlistedTemplate: (uriTemplate) =>
    new ResourceTemplate(uriTemplate, { list: undefined }) as never,
}
