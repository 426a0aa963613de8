import type { IncomingHttpHeaders } from 'node:http'
import { LOOPBACK_NAMES } from '../../runtime/settings.js'

export type Admission =
  /** `tunnel`: the request came from outside, so it needs the secret path and gets no preview. */
  { via: 'loopback' | 'tunnel' } | { via: 'refused'; reason: string }

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip']

/** Judges a request by its Host and Origin. An allowed name with a leading dot covers subdomains. */
export function admit(headers: IncomingHttpHeaders, allowedHosts: string[]): Admission {
  const isLoopback = (name: string): boolean => LOOPBACK_NAMES.includes(name)
  const isAllowed = (name: string): boolean =>
    allowedHosts.some((allowed) =>
      allowed.startsWith('.') ? name.endsWith(allowed) : name === allowed,
    )

  // Some tunnels rewrite Host to localhost. Only the headers that they add give them away.
  const isProxied = PROXY_HEADERS.some((name) => name in headers)
  const forwardedHosts = headers['x-forwarded-host']?.toString().split(',') ?? []
  const hosts = [headers.host ?? '', ...forwardedHosts].map((host) => `http://${host.trim()}`)
  const addresses = headers.origin === undefined ? hosts : [...hosts, headers.origin]
  const foreignNames = addresses.map(hostnameOf).filter((name) => !isLoopback(name))

  const stranger = foreignNames.find((name) => !isAllowed(name))
  if (stranger === '') return { via: 'refused', reason: 'The Host or Origin header names no host.' }
  if (stranger !== undefined) {
    const reason = `${stranger} may not reach mcp-app dev. If it is yours, pass --allow-host ${stranger}.`
    return { via: 'refused', reason }
  }
  if (isProxied && allowedHosts.length === 0) {
    const reason = 'A request came through a proxy. If it is yours, name it with --allow-host.'
    return { via: 'refused', reason }
  }
  return { via: isProxied || foreignNames.length > 0 ? 'tunnel' : 'loopback' }
}

function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : ''
}
