import type { Rule } from '../../rule.js'

export const logsToStdout: Rule = {
  id: 'server/logs-to-stdout',
  severity: 'error',
  summary: 'The code of a stdio server logs to stderr only.',
  layers: ['source'],
  check: ({ source }) =>
    (source?.hazards.stdoutWrites ?? []).map(({ at, name, when, onlyStdio }) => ({
      at,
      severity: when === 'start' || onlyStdio ? 'error' : 'warning',
      message: `${name} writes to stdout ${when === 'start' ? 'as the stdio server starts' : 'when a tool is called over stdio'}. Hosts read stdout as JSON-RPC, so they show a parse error or drop the connection.`,
      fix: 'Write to stderr, with console.error.',
    })),
}
