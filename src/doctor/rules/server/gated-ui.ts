import type { Rule } from '../../rule.js'
import { wiresIn } from '../server-parts.js'

export const gatedUi: Rule = {
  id: 'server/gated-ui',
  severity: 'warning',
  summary: 'Every client sees the link to a widget.',
  layers: ['wire'],
  explainedBy: ['server/checks-capability'],
  check: (facts) =>
    wiresIn(facts)
      .flatMap(({ lostLinks = [] }) => lostLinks)
      .map(({ tool, client }) => ({
        target: tool,
        message: `A client ${client} gets no widget for "${tool}". Some hosts that can show one never announce it, and a stateless server forgets those that do.`,
        fix: 'Always attach _meta.ui.resourceUri, and keep a useful text in content for the other hosts.',
      })),
}
