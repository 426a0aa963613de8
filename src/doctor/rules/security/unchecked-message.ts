import type { Rule } from '../../rule.js'
import { eachView } from '../each-view.js'

export const uncheckedMessage: Rule = {
  id: 'security/unchecked-message',
  severity: 'warning',
  summary: 'A `message` listener accepts only what the host sent.',
  layers: ['source', 'wire'],
  check: eachView((view) =>
    view.listeners
      .filter(({ checksSender }) => !checksSender)
      .map(({ at }) => ({
        at,
        message: 'This listener trusts any sender, so another frame can forge a tool result.',
        fix: 'Start it with: if (event.source !== window.parent) return',
      })),
  ),
}
