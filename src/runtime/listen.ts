import { once } from 'node:events'
import { createServer, type RequestListener, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { isLoopback, SettingError, type Settings } from './settings.js'

/** Under the 30 s that Kubernetes and ECS wait before they kill a process. */
const DRAIN_LIMIT_MS = 25_000
/** Over the 60 s for which load balancers reuse a connection, so that they close it first. */
const KEEP_ALIVE_MS = 65_000

/** Serves until SIGTERM or SIGINT, then finishes the open requests and exits. */
export async function listen(handler: RequestListener, settings: Settings): Promise<void> {
  const open = new Set<ServerResponse>()
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    // A subscription never ends by itself, so shutting down does not wait for one.
    if (request.headers['mcp-method'] !== 'subscriptions/listen') {
      open.add(response)
      response.once('close', () => open.delete(response))
    }
    if (!server.listening) response.setHeader('connection', 'close')
    handler(request, response)
  })

  const { host, port } = settings
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new SettingError(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is already in use. Stop what is using it, or set PORT to another.`
        : `Cannot listen on ${host}, port ${port} (${error.code}). Check HOST and PORT.`,
    )
  })

  const drain = async (): Promise<void> => {
    for (const response of open) await once(response, 'close')
  }
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.once(signal, async () => {
      server.close()
      await Promise.race([drain(), setTimeout(DRAIN_LIMIT_MS)])
      process.exit(0)
    })
  }
  announce(server.address() as AddressInfo, settings)
}

function announce({ address, family, port }: AddressInfo, settings: Settings): void {
  const name = family === 'IPv6' ? `[${address}]` : address
  if (!isLoopback(address) && !settings.signIn) {
    console.warn(
      `Warning: bound to ${name} without sign-in, so whoever reaches this port can call every tool. ` +
        'Set OAUTH_ISSUER and OAUTH_AUDIENCE.',
    )
  }
  if (!isLoopback(address) && !settings.publicUrl && settings.allowedHosts.length === 0) {
    console.warn(
      'Warning: requests to any public name are refused. Set PUBLIC_URL or ALLOWED_HOSTS.',
    )
  }
  console.log(`MCP server listening on http://${name}:${port}/mcp`)
}
