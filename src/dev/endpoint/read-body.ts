import type { IncomingMessage } from 'node:http'

/** The SDK's own limit, which the built server has too. */
const MAX_BODY_BYTES = 4 * 1024 * 1024

export class BodyError {
  constructor(
    readonly status: number,
    readonly code: number,
    readonly message: string,
  ) {}
}

/** The request's JSON, or a `BodyError`. */
export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length
    if (size > MAX_BODY_BYTES) break
    chunks.push(chunk)
  }
  if (size > MAX_BODY_BYTES) {
    request.resume()
    return new BodyError(413, -32000, `The request body is over ${MAX_BODY_BYTES} bytes.`)
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)))
  } catch {
    return new BodyError(400, -32700, 'Parse error: the request body is not valid JSON.')
  }
}
