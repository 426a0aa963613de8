import type { Rule } from '../../rule.js'

export const sessionState: Rule = {
  id: 'server/session-state',
  severity: 'warning',
  summary: 'Tools do not keep state under the id of the MCP session.',
  layers: ['source'],
  check: ({ source }) =>
    (source?.hazards.sessionKeys ?? []).map((at) => ({
      at,
      message:
        "This state is kept under the MCP session's id. A widget's calls may arrive on another session than the model's, or on none, and then find nothing.",
      fix: 'Put an id of your own in the result, and have the widget pass it back as an argument.',
    })),
}
