import type { Rule } from '../../rule.js'

export const notInlined: Rule = {
  id: 'bundle/not-inlined',
  severity: 'warning',
  summary: 'The Vite build puts the scripts into the page that a resource serves.',
  layers: ['source'],
  check: ({ source }) =>
    (source?.splitPages ?? []).map(({ uri, file, at }) => ({
      at,
      target: uri,
      message: `Vite builds ${file} into a page that loads its scripts from files beside it. A host gets the page alone, so the frame stays blank.`,
      fix: 'Add viteSingleFile() from vite-plugin-singlefile to the plugins, or set base to an origin that resourceDomains lists.',
    })),
}
