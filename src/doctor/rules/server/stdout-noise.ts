import type { Rule } from '../../rule.js'
import { wiresIn } from '../server-parts.js'

export const stdoutNoise: Rule = {
  id: 'server/stdout-noise',
  severity: 'error',
  summary: 'A stdio server writes nothing but JSON-RPC to stdout.',
  layers: ['wire'],
  explainedBy: ['server/logs-to-stdout'],
  check: (facts) =>
    wiresIn(facts)
      .filter(({ noise }) => noise.length > 0)
      .map(({ noise }) => ({
        message: `The server wrote "${noise[0]}" to stdout, which hosts read as JSON-RPC. They show a parse error, or drop the connection.`,
        fix: 'Log to stderr: console.error in Node, print(…, file=sys.stderr) in Python. If the line is from npm, run it with --silent.',
      })),
}
