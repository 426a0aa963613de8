import type { Node } from '../../js/index.js'
import { ABSENT, UNKNOWN } from '../../js/value.js'
import type { Phase, SentMessage } from '../view-facts.js'
import type { Apps } from './apps.js'
import {
  type Call,
  calleeName,
  globalPaths,
  isCaught,
  isShipped,
  ownerOf,
  testsOf,
} from './flow.js'
import { isInHandler, isOnLoad } from './handlers.js'
import { SENDERS } from './protocol.js'
import type { Scripts } from './scripts.js'

/** Names that other objects have too, so the receiver must be known to be an `App`. */
const COMMON_NAMES = new Set(['sendMessage', 'downloadFile', 'setViewState', 'sendLog', 'openLink'])

/** The messages that a widget sends through its `App`. */
export function readSdkMessages(
  scripts: Scripts,
  apps: Apps,
  phaseOf: (node: Node) => Phase,
): SentMessage[] {
  const { code } = scripts
  return scripts
    .all('CallExpression')
    .filter((call) => sendsToHost(scripts, apps, call) && isShipped(code, call))
    .map((call) => {
      const at = code.locate(call)
      const [params] = call.arguments
      const isSure = apps.isOnApp(call.callee)
      const given = params ? code.valueOf(params) : ABSENT
      // A test may be what holds it back until the connection is up.
      const phase = isSure && testsOf(call).length === 0 ? phaseOf(call) : 'unknown'
      return {
        method: { kind: 'literal', value: SENDERS.get(calleeName(call) ?? ''), at },
        // A wrapper of the same name may take other parameters.
        params: isSure || given.kind === 'object' ? given : UNKNOWN,
        phase,
        isCaught: isCaught(code, call),
        isOnPartialInput: isInHandler(scripts, call, 'toolinputpartial'),
        isOnLoad: isOnLoad(scripts, call),
        at,
      }
    })
}

/** An `App` is often handed on in ways that we cannot follow, such as a framework's context. */
export function sendsToHost({ code }: Scripts, apps: Apps, call: Call): boolean {
  const name = calleeName(call) ?? ''
  if (!SENDERS.has(name) || !ownerOf(call.callee)) return false
  if (apps.isOnApp(call.callee)) return true
  return (
    apps.facts.length > 0 &&
    !COMMON_NAMES.has(name) &&
    code.functionsOf(call.callee).length === 0 &&
    !globalPaths(code, call.callee).some((path) => path.startsWith('openai'))
  )
}
