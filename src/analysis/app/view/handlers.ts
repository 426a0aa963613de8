import {
  ancestors,
  constantText,
  contains,
  enclosingFunction,
  isCall,
  isFunction,
  type Node,
  stringOf,
} from '../../js/index.js'
import type { HandlerFacts, Phase } from '../view-facts.js'
import { type Call, calleeName, isMountHook, lastName, ownerOf } from './flow.js'
import { ANSWERS, EVENTS, TOOL_RESULT } from './protocol.js'
import type { Scripts } from './scripts.js'

/** The handlers that a widget attaches to its `App`. Only a host's bridge has those names too. */
export function readHandlers(scripts: Scripts, phaseOf: (node: Node) => Phase): HandlerFacts[] {
  return [...scripts.all('AssignmentExpression'), ...scripts.all('CallExpression')].flatMap(
    (node) => {
      const event = eventOf(scripts, node) ?? ''
      const method = EVENTS.get(event) ?? ANSWERS.get(event)
      const isRemoval =
        node.type === 'AssignmentExpression' &&
        /^(null|undefined|void 0)$/.test(scripts.textOf(node.right))
      return method && !isRemoval && !isOnBridge(scripts, node)
        ? {
            method,
            phase: phaseOf(node),
            showsBadJson: method === TOOL_RESULT && showsBadJson(scripts, node),
            at: scripts.code.locate(node),
          }
        : []
    },
  )
}

function showsBadJson(scripts: Scripts, attached: Node): boolean {
  const callsIn = (block: Node): Call[] =>
    scripts.all('CallExpression').filter((call) => contains(block, call))
  const parsesResult = ({ callee, arguments: [text] }: Call): boolean =>
    scripts.textOf(callee) === 'JSON.parse' &&
    text !== undefined &&
    scripts.code.originsOf(text).some(({ path }) => path.includes('content'))
  const shows = (block: Node): boolean =>
    callsIn(block).some(({ callee }) => !scripts.textOf(callee).startsWith('console.')) ||
    scripts.all('AssignmentExpression').some((node) => contains(block, node) && ownerOf(node.left))
  return scripts
    .all('TryStatement')
    .filter((node) => contains(attached, node))
    .some(({ block, handler }) => handler && callsIn(block).some(parsesResult) && shows(handler))
}

/** Whether it stands in a module, or straight in an effect that depends on no more than its app. */
export function isOnLoad(scripts: Scripts, call: Call): boolean {
  const effect = enclosingFunction(call)?.parent
  if (!effect) return true
  if (!isCall(effect) || !isMountHook(effect)) return false
  const [, dependencies] = effect.arguments
  const app = scripts.textOf(ownerOf(call.callee) ?? call)
  return !dependencies || ['[]', `[${app}]`].includes(scripts.textOf(dependencies))
}

/** A widget may carry a mock host for development. */
function isOnBridge({ code }: Scripts, node: Node): boolean {
  const object = node.type === 'AssignmentExpression' ? ownerOf(node.left) : undefined
  return (
    object !== undefined && code.originsOf(object).some(({ path }) => path.includes('AppBridge'))
  )
}

export function isInHandler(scripts: Scripts, node: Node, event: string): boolean {
  return [...ancestors(node)].some(
    (outer) => isFunction(outer) && eventOf(scripts, outer.parent) === event,
  )
}

export function readsFirstContext(scripts: Scripts): boolean {
  return scripts.all('CallExpression').some((call) => {
    if (calleeName(call) !== 'getHostContext') return false
    const owner = enclosingFunction(call)
    const name = owner?.parent?.type === 'VariableDeclarator' ? owner.parent.id : owner?.id
    const [use, otherUse] = name ? (scripts.code.bindingOf(name)?.references ?? []) : [owner]
    return otherUse !== undefined || eventOf(scripts, use?.parent) !== 'hostcontextchanged'
  })
}

/** The event that an assignment or a call attaches a handler to. */
function eventOf({ code }: Scripts, node: Node | null | undefined): string | undefined {
  if (node?.type === 'AssignmentExpression' && ownerOf(node.left)) {
    return /^on(.+)/.exec(lastName(node.left) ?? '')?.[1]
  }
  if (node?.type !== 'CallExpression' || calleeName(node) !== 'addEventListener') return undefined
  const [event] = node.arguments
  return constantText(event) ?? (event && stringOf(code.valueOf(event)))
}
