import type { McpServer } from '@modelcontextprotocol/server'
import type { ServerFactory } from './sdk.js'

type Executor = { executeToolHandler?(...args: unknown[]): Promise<unknown> }

/** The event of `process` by which a traced server tells what a tool threw. */
export const TOOL_THREW = 'mcp-app:tool-threw'

/**
 * The SDK turns what a tool throws into a result, and drops the stack. Neither line has a hook
 * for it, but both run every tool through this private method.
 */
export function onToolError(server: McpServer, report: (error: unknown) => void): void {
  const executor = server as unknown as Executor
  const execute = executor?.executeToolHandler?.bind(server)
  if (!execute) return
  executor.executeToolHandler = (...args) =>
    execute(...args).catch((error) => {
      if (error?.name !== 'AbortError') report(error)
      throw error
    })
}

/** For the build that `mcp-app run` starts. No shipped server has it. */
export function traced(factory: ServerFactory): ServerFactory {
  return async (context) => {
    const server = await factory(context)
    onToolError(server, (error) => (process as NodeJS.EventEmitter).emit(TOOL_THREW, error))
    return server
  }
}
