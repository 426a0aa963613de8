import { preflight, refuseStrangers, withCors } from './access.js'
import { fetchParsed } from './fetch-parsed.js'
import { refusal } from './refusal.js'
import type { FetchHandler } from './sdk.js'
import type { Settings } from './settings.js'
import { createSignIn, METADATA_PATH } from './sign-in.js'

/** Puts the health route, the Host and Origin checks, CORS and sign-in in front of `mcp`. */
export function createRoutes(mcp: FetchHandler, settings: Settings): FetchHandler {
  const signIn = settings.signIn && createSignIn(settings.signIn, settings.publicUrl)

  const route: FetchHandler['fetch'] = async (request, options) => {
    const { pathname } = new URL(request.url)
    if (request.method === 'OPTIONS') return preflight(request)
    if (signIn && pathname.startsWith(METADATA_PATH)) return signIn.metadata(request)
    if (pathname !== '/mcp' && pathname !== '/mcp/') return refusal(404, 'MCP is at /mcp.')
    if (!signIn) return fetchParsed(mcp, request, options)
    const authInfo = await signIn.authenticate(request)
    return authInfo instanceof Response
      ? authInfo
      : fetchParsed(mcp, request, { ...options, authInfo })
  }

  return {
    async fetch(request, options) {
      // Load balancers probe by address, under a Host that nobody has listed.
      if (new URL(request.url).pathname === '/health') return Response.json({ status: 'ok' })
      return refuseStrangers(request, settings) ?? withCors(request, await route(request, options))
    },
    close: () => mcp.close(),
  }
}
