import type { FetchHandler } from './sdk.js'

/** Larger bodies, and those of unknown size, are left to the SDK and its limit. */
const SMALL_BODY_BYTES = 64 * 1024

/** Given a parsed body, the SDK does not clone the request and read it twice. */
export async function fetchParsed(
  mcp: FetchHandler,
  ...[request, options]: Parameters<FetchHandler['fetch']>
): Promise<Response> {
  const size = Number(request.headers.get('content-length'))
  const isSmall = request.method === 'POST' && size > 0 && size <= SMALL_BODY_BYTES
  if (!isSmall || options?.parsedBody !== undefined) return mcp.fetch(request, options)
  const body = await request.text()
  let parsedBody: unknown
  try {
    parsedBody = JSON.parse(body)
  } catch {
    // The SDK words the error.
    return mcp.fetch(new Request(request, { body }), options)
  }
  return mcp.fetch(request, { ...options, parsedBody })
}
