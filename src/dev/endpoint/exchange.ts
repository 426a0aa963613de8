import type { AuthInfo, McpHttpHandler } from '@modelcontextprotocol/server'

/** One POST to the endpoint, as plain data that can cross to another thread. */
export interface McpRequest {
  url: string
  headers: Record<string, string>
  body: unknown
  authInfo: AuthInfo | undefined
}

export interface Reply {
  head(status: number, headers: Record<string, string>): void
  write(chunk: Uint8Array): void
}

interface Message {
  id?: string | number
  method?: string
  params?: { name?: unknown; uri?: unknown; requestId?: unknown }
}

/** The fields that routing reads. A batch, or a body that is no message, has none of them. */
export function messageIn({ body }: Pick<McpRequest, 'body'>): Message {
  return typeof body === 'object' && body !== null ? body : {}
}

/** Lets an SDK handler answer, and resolves when its answer has ended. */
export async function answerWith(
  handler: Pick<McpHttpHandler, 'fetch'>,
  { url, headers, body, authInfo }: McpRequest,
  reply: Reply,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return
  const request = new Request(url, { method: 'POST', headers, signal })
  const response = await handler.fetch(request, { parsedBody: body, authInfo })
  reply.head(response.status, Object.fromEntries(response.headers))
  for await (const chunk of response.body ?? []) {
    if (signal.aborted) break
    reply.write(chunk)
  }
}
