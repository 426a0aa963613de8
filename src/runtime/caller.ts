import type { AuthInfo } from '@modelcontextprotocol/server'

/** The signed-in user behind a tool call. */
export interface Caller {
  /** Stable and unique at the issuer, so it is the key to store a user's data under. */
  id: string
  name?: string
  email?: string
  scopes: string[]
  /** Every claim of the verified token. */
  claims: Record<string, unknown>
}

/** A tool handler's context: SDK line 2 keeps the token under `http`, line 1 at the top. */
type ToolContext = { http?: { authInfo?: Carrier }; authInfo?: Carrier }
type Carrier = { extra?: Record<string, unknown> }

/**
 * Who is calling, or `undefined` where the server runs without sign-in.
 *
 * @example
 * async (args, context) => listOrders(callerOf(context)?.id)
 */
export function callerOf(context: ToolContext): Caller | undefined {
  return (context.http?.authInfo ?? context.authInfo)?.extra?.caller as Caller | undefined
}

/** An identity that no token backs, for `dev --user` and for tests. */
export function assumedIdentity(id: string): AuthInfo {
  const caller: Caller = { id, name: id, scopes: [], claims: { sub: id } }
  return { token: '', clientId: 'mcp-app', scopes: [], extra: { caller } }
}
