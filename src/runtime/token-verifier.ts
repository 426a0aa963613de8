import {
  type AuthInfo,
  OAuthError,
  OAuthErrorCode,
  type OAuthTokenVerifier,
} from '@modelcontextprotocol/server'
import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose'
import type { Caller } from './caller.js'
import type { SignInSettings } from './settings.js'

const DISCOVERY_TIMEOUT_MS = 5000

/** Verifies JWT access tokens against the keys that the issuer publishes. */
export function createTokenVerifier(settings: SignInSettings): OAuthTokenVerifier {
  let discovery: Promise<Issuer> | undefined
  const discoverOnce = (): Promise<Issuer> => {
    discovery ??= discover(settings.issuer).catch((error) => {
      discovery = undefined
      throw error
    })
    return discovery
  }

  return {
    async verifyAccessToken(token) {
      try {
        const { issuer, keys } = await discoverOnce()
        const { payload } = await jwtVerify(token, keys, {
          issuer,
          audience: settings.audiences,
          requiredClaims: ['exp', 'sub'],
        })
        return toAuthInfo(token, payload, settings.scopes)
      } catch (error) {
        throw toOAuthError(error as Error, settings.issuer)
      }
    },
  }
}

interface Issuer {
  issuer: string
  keys: JWTVerifyGetKey
}

/** OpenID Connect and RFC 8414 put the same document in different places. */
async function discover(configured: string): Promise<Issuer> {
  const base = configured.replace(/\/$/, '')
  const { origin } = new URL(base)
  for (const url of [
    `${base}/.well-known/openid-configuration`,
    `${origin}/.well-known/oauth-authorization-server${base.slice(origin.length)}`,
  ]) {
    const response = await fetch(url, { signal: AbortSignal.timeout(DISCOVERY_TIMEOUT_MS) })
    if (!response.ok) continue
    const { issuer, jwks_uri } = await response.json()
    if (issuer !== base && issuer !== `${base}/`) {
      throw new Error(`it calls itself "${issuer}". Set OAUTH_ISSUER to your tenant's own issuer`)
    }
    return { issuer, keys: createRemoteJWKSet(new URL(jwks_uri)) }
  }
  throw new Error('it has no discovery document. Check OAUTH_ISSUER')
}

/** A bad token is the client's to renew. An issuer that is down must not send users to sign in. */
function toOAuthError(error: Error, issuer: string): OAuthError {
  const issuerFaults = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code]
  if (error instanceof errors.JOSEError && !issuerFaults.includes(error.code)) {
    return new OAuthError(OAuthErrorCode.InvalidToken, error.message.replaceAll('"', "'"))
  }
  console.error(`Cannot get the keys of ${issuer}: ${error.message}.`)
  return new OAuthError(OAuthErrorCode.ServerError, 'The keys of the issuer are out of reach.')
}

function toAuthInfo(token: string, claims: JWTPayload, required: string[]): AuthInfo {
  const text = (name: string): string | undefined =>
    typeof claims[name] === 'string' ? claims[name] : undefined
  // Entra ID writes `scp`, and grants `api://app/read` as plain `read`.
  const granted = [claims.scope ?? claims.scp ?? []].flat().flatMap((item) => `${item}`.split(' '))
  const inFull = required.filter((scope) => granted.includes(scope.replace(/^.+:\/\/.*\//, '')))
  const scopes = [...new Set([...granted, ...inFull])]
  const caller: Caller = {
    id: String(claims.sub),
    name: text('name') ?? text('preferred_username'),
    email: text('email'),
    scopes,
    claims,
  }
  const clientId = text('client_id') ?? text('azp') ?? text('appid') ?? ''
  return { token, clientId, scopes, expiresAt: claims.exp, extra: { caller } }
}
