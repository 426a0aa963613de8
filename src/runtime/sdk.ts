import type {
  McpHandlerRequestOptions,
  McpServer,
  ResourceTemplate,
} from '@modelcontextprotocol/server'

/** The user's default export. Line 1's `McpServer` has the same shape, as far as we use it. */
export type ServerFactory = (context?: unknown) => McpServer | Promise<McpServer>

export interface FetchHandler {
  fetch(request: Request, options?: McpHandlerRequestOptions): Promise<Response>
  close(): Promise<void>
}

/** What differs between the two SDK lines. A build holds only the project's own. */
export interface Sdk {
  createHandler(factory: ServerFactory): FetchHandler
  serveStdio(factory: ServerFactory): Promise<void>
  unlistedTemplate(uriTemplate: string): ResourceTemplate
}
