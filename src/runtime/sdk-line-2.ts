import { createMcpHandler, ResourceTemplate } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Sdk } from './sdk.js'

export const sdk: Sdk = {
  createHandler: (factory) => createMcpHandler(factory),
  serveStdio: async (factory) => void serveStdio(factory),
  unlistedTemplate: (uriTemplate) => new ResourceTemplate(uriTemplate, { list: undefined }),
}
