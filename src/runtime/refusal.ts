/** An HTTP refusal in JSON-RPC's shape, so that MCP clients show its message. */
export function refusal(status: number, message: string, headers?: HeadersInit): Response {
  return Response.json(
    { jsonrpc: '2.0', id: null, error: { code: -32000, message } },
    { status, headers },
  )
}
