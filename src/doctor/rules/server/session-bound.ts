import type { Rule } from '../../rule.js'
import { excerpt } from '../../wording.js'
import { wiresIn } from '../server-parts.js'

export const sessionBound: Rule = {
  id: 'server/session-bound',
  severity: 'warning',
  summary: "A widget's tool works from another MCP session than the one that opened the widget.",
  layers: ['wire'],
  explainedBy: ['server/session-state'],
  check: (facts) =>
    wiresIn(facts)
      .flatMap(({ sessionBound = [] }) => sessionBound)
      .map(({ tool, failure }) => ({
        target: tool,
        message: `"${tool}" works in the session that opened the widget, but not in another: ${excerpt(failure)}`,
        fix: 'Return an id in the result, have the widget pass it back, and keep the state under that id.',
      })),
}
