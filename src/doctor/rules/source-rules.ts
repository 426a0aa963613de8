import type { Rule } from '../rule.js'
import { notInlined } from './bundle/not-inlined.js'
import { replaceInlining } from './bundle/replace-inlining.js'
import { checksCapability } from './server/checks-capability.js'
import { logsToStdout } from './server/logs-to-stdout.js'
import { sessionState } from './server/session-state.js'
import { sharedInstance } from './server/shared-instance.js'
import { unbuiltFile } from './server/unbuilt-file.js'

/** The rules that only source can see on a server. */
export const sourceRules: Rule[] = [
  checksCapability,
  logsToStdout,
  notInlined,
  replaceInlining,
  sessionState,
  sharedInstance,
  unbuiltFile,
]
