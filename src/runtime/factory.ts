import type { ServerFactory } from './sdk.js'

/** The official quickstart and examples export `createServer`, so an adopted project runs as is. */
export const FACTORY_EXPORTS = ['default', 'createServer']

export const NO_FACTORY =
  'The server module must default-export a function that returns a new McpServer.'

export function factoryOf(serverModule: Record<string, unknown>): ServerFactory {
  const factory = FACTORY_EXPORTS.map((name) => serverModule[name]).find(Boolean)
  if (typeof factory !== 'function') throw new TypeError(NO_FACTORY)
  return factory as ServerFactory
}
