import type { Rule } from '../../rule.js'
import { wiresIn } from '../server-parts.js'

export const overlappingRequests: Rule = {
  id: 'server/overlapping-requests',
  severity: 'error',
  summary: 'The server answers several clients, and several requests at once.',
  layers: ['wire'],
  explainedBy: ['server/shared-instance'],
  check: (facts) =>
    wiresIn(facts)
      .filter(({ sharingFailure }) => sharingFailure)
      .map(({ sharingFailure }) => ({
        message: `The server cannot be shared. ${sharingFailure}.`,
        fix: 'Create a new McpServer and transport for each request or session, and keep state outside them.',
      })),
}
