import type { Rule } from '../../rule.js'
import { wiresIn } from '../server-parts.js'

export const oldVersion: Rule = {
  id: 'link/old-version',
  severity: 'note',
  summary: "Earlier versions of a widget's URI can still be read.",
  layers: ['wire'],
  check: (facts) =>
    wiresIn(facts)
      .flatMap(({ strictVersions }) => strictVersions)
      .map((uri) => ({
        target: uri,
        message: `${uri} holds a version, and the server refuses any other. After a deploy, a host with a cached tool list gets an error.`,
        fix: 'Answer every version with the current page, through a resource template.',
      })),
}
