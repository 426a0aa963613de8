import type { Rule } from '../../rule.js'
import { excerpt } from '../../wording.js'

export const buildFails: Rule = {
  id: 'bundle/build-fails',
  severity: 'error',
  summary: 'A project made with this toolchain builds.',
  layers: ['wire'],
  check: ({ buildProblem }) => {
    if (!buildProblem) return []
    const { message, file, line = 1, column = 1 } = buildProblem
    return [
      {
        at: file === undefined ? undefined : { file, line, column },
        message: `The project does not build: ${excerpt(message, 400)}`,
        fix: 'Mend that first. Until then doctor can only read the source.',
      },
    ]
  },
}
