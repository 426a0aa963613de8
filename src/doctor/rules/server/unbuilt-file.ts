import type { Rule } from '../../rule.js'
import { didYouMean } from '../../wording.js'

export const unbuiltFile: Rule = {
  id: 'server/unbuilt-file',
  severity: 'warning',
  summary: 'The HTML file that a resource reads is one that the build writes.',
  layers: ['source'],
  check: ({ source }) =>
    (source?.unbuiltFiles ?? []).map(({ uri, file, built, at }) => ({
      at,
      target: uri,
      message: `${uri} is read from ${file}, which no Vite config or package script builds. In a fresh checkout the read fails.`,
      fix: `Add its entry to the build, or correct the path.${didYouMean(file, built)}`,
    })),
}
