import type { Rule } from '../rule.js'
import { renderRules } from './render-rules.js'
import { serverRules } from './server-rules.js'
import { sourceRules } from './source-rules.js'
import { viewRules } from './view-rules.js'

export const rules: Rule[] = [...serverRules, ...sourceRules, ...viewRules, ...renderRules].sort(
  (a, b) => (a.id < b.id ? -1 : 1),
)
