import type { CallToolResult } from '@modelcontextprotocol/client'
import type { ToolResult } from './options.js'

/** `text` is not enumerable, so the result still compares and serialises as the server's own. */
export function withText<Data>(result: CallToolResult): ToolResult<Data> {
  const texts = result.content.flatMap((block) => (block.type === 'text' ? block.text : []))
  return Object.defineProperty({ ...result }, 'text', {
    value: texts.join('\n'),
  }) as ToolResult<Data>
}
