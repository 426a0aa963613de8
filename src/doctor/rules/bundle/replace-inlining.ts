import type { Rule } from '../../rule.js'

export const replaceInlining: Rule = {
  id: 'bundle/replace-inlining',
  severity: 'warning',
  summary: 'A script is not inlined as the string argument of `replace`.',
  layers: ['source'],
  check: ({ source }) =>
    (source?.hazards.replaceInlinings ?? []).map((at) => ({
      at,
      message:
        'A script is inlined as the string argument of replace, which expands each $& and $$ in it. Minified code has those, so the page gets a corrupt script.',
      fix: 'Pass a function, whose result is taken as it is: html.replace(marker, () => script).',
    })),
}
