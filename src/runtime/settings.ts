export interface Settings {
  port: number
  host: string
  /** The MCP endpoint as hosts know it. */
  publicUrl: string | undefined
  /** Host names, each of which may start with `*.`; or `*`. */
  allowedHosts: string[]
  /** Origins, each of whose host names may start with `*.`; or `*`. */
  allowedOrigins: string[]
  signIn: SignInSettings | undefined
}

export interface SignInSettings {
  issuer: string
  audiences: string[]
  scopes: string[]
}

/** A setting that the operator must mend. It is shown without a stack. */
export class SettingError extends Error {
  override name = 'SettingError'
}

/** The variables that `readSettings` reads. A server on stdio has no use for them. */
export const HTTP_SETTINGS = [
  'PORT',
  'HOST',
  'PUBLIC_URL',
  'ALLOWED_HOSTS',
  'ALLOWED_ORIGINS',
  'OAUTH_ISSUER',
  'OAUTH_AUDIENCE',
  'OAUTH_SCOPES',
]

export const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]']

export function isLoopback(host: string): boolean {
  return [...LOOPBACK_NAMES, '::1'].includes(host) || /^127(\.\d+){3}$/.test(host)
}

/** An empty variable counts as unset, since a copied `.env.example` is full of them. */
export function readSettings(env: NodeJS.ProcessEnv, defaultPort: number): Settings {
  const publicUrl = env.PUBLIC_URL ? endpointUrl(env.PUBLIC_URL) : undefined
  return {
    port: env.PORT ? portNumber(env.PORT) : defaultPort,
    host: env.HOST || '127.0.0.1',
    publicUrl,
    allowedHosts: list(env.ALLOWED_HOSTS).map(hostPattern),
    allowedOrigins: list(env.ALLOWED_ORIGINS).map(originPattern),
    signIn: signInSettings(env),
  }
}

/** An origin alone stands for its `/mcp`. Any other URL is kept to the letter: Claude hashes it. */
export function endpointUrl(text: string): string {
  const url = webUrl('PUBLIC_URL', text, 'https://example.com/mcp')
  return url.pathname === '/' ? `${url.origin}/mcp` : text
}

function list(text = ''): string[] {
  return text.split(/[\s,]+/).filter(Boolean)
}

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text)
  throw new SettingError(`PORT is "${text}". Set it to a number from 0 to 65535.`)
}

function hostPattern(text: string): string {
  if (!text.includes('/') && URL.canParse(`http://${text}`))
    return new URL(`http://${text}`).hostname
  throw new SettingError(`ALLOWED_HOSTS holds "${text}". List host names, such as example.com.`)
}

function originPattern(text: string): string {
  return text === '*' ? text : webUrl('ALLOWED_ORIGINS', text, 'https://example.com').origin
}

function webUrl(name: string, text: string, example: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text)
  throw new SettingError(`${name} holds "${text}". Give a whole URL, such as ${example}.`)
}

function signInSettings(env: NodeJS.ProcessEnv): SignInSettings | undefined {
  const { OAUTH_ISSUER: issuer } = env
  const audiences = list(env.OAUTH_AUDIENCE)
  const scopes = list(env.OAUTH_SCOPES)
  if (!issuer && audiences.length === 0 && scopes.length === 0) return undefined
  // Half a set-up must never fall back to an open server.
  if (!issuer || audiences.length === 0) {
    throw new SettingError(
      'Sign-in needs both OAUTH_ISSUER and OAUTH_AUDIENCE. Set both, or no OAUTH_ variable.',
    )
  }
  const url = webUrl('OAUTH_ISSUER', issuer, 'https://login.example.com')
  if (url.protocol !== 'https:' && !isLoopback(url.hostname)) {
    throw new SettingError(`OAUTH_ISSUER is "${issuer}". Its keys must come over https.`)
  }
  return { issuer, audiences, scopes }
}
