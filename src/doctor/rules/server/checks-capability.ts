import type { Rule } from '../../rule.js'

export const checksCapability: Rule = {
  id: 'server/checks-capability',
  severity: 'warning',
  summary: "A stateless server does not decide on widgets by the client's capabilities.",
  layers: ['source'],
  check: ({ source }) =>
    (source?.hazards.capabilityChecks ?? []).map(({ at, isStateless }) => ({
      at,
      severity: isStateless ? 'warning' : 'note',
      message: isStateless
        ? 'The server asks whether its client can show widgets. Without sessions it has forgotten what a 2025 client announced, so the answer over HTTP is always no.'
        : 'The server asks whether its client can show widgets. Some hosts that can do so never announce it.',
      fix: 'Always attach _meta.ui.resourceUri, and keep a useful text in content for the other hosts.',
    })),
}
