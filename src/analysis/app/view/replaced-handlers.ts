import {
  contains,
  enclosingFunction,
  keyOf,
  moduleOf,
  type Node,
  type NodeOf,
  unwrap,
} from '../../js/index.js'
import type { ReplacedHandler } from '../view-facts.js'
import type { Apps } from './apps.js'
import {
  calleeName,
  globalPaths,
  isMountHook,
  isShipped,
  lastName,
  receiverOf,
  testsOf,
} from './flow.js'
import { ANSWERS, EVENTS } from './protocol.js'
import type { Scripts } from './scripts.js'
import { scopeOf } from './timing.js'

type Assignment = NodeOf<'AssignmentExpression'>

const HANDLERS = [...EVENTS.keys(), ...ANSWERS.keys(), 'message'].map((event) => `on${event}`)
/** All that a handler does which only holds a message until the real one is ready. */
const ONLY_HOLDS = /^(push|log|info|debug|warn|error|resolve)$/
const MAX_DEPTH = 4

/** The `on…` properties that are assigned twice, so that one handler's work is lost. */
export function findReplacedHandlers(scripts: Scripts, apps: Apps): ReplacedHandler[] {
  const { code } = scripts
  const isHandler = (node: Node): boolean =>
    lastName(node) === 'onmessage'
      ? globalPaths(code, node).includes('onmessage')
      : apps.facts.length === 1 && apps.isOnApp(node)
  return HANDLERS.flatMap((name) => {
    const all = scripts.all('AssignmentExpression').filter(({ left }) => lastName(left) === name)
    if (all.length < 2) return []
    // Code that reads the old handler may call it from the new one.
    const isChained = scripts
      .all('MemberExpression')
      .some((node) => keyOf(node) === name && !all.some(({ left }) => left === node))
    const sure = all.filter(
      (node) =>
        isHandler(node.left) && code.functionsOf(node.right).length > 0 && isShipped(code, node),
    )
    return (isChained ? [] : sure).flatMap((second, index) => {
      const first = sure.slice(0, index).findLast((each) => clash(scripts, apps, each, second))
      return first ? { name, other: code.locate(first), at: code.locate(second) } : []
    })
  })
}

function clash(scripts: Scripts, apps: Apps, first: Assignment, second: Assignment): boolean {
  const [one, other] = [first, second].map(({ right }) => scripts.code.functionsOf(right)[0])
  if (!one || !other || scripts.textOf(one) === scripts.textOf(other)) return false
  const shared = scopesThatRun(scripts, apps, first)
  if (!scopesThatRun(scripts, apps, second).some((scope) => shared.includes(scope))) return false
  const isAtOnce =
    scopeOf(first) === scopeOf(second) &&
    !scripts
      .all('AwaitExpression')
      .some(
        (wait) =>
          scopeOf(wait) === scopeOf(first) && wait.start > first.end && wait.end < second.start,
      )
  const [before, after] = [workOf(scripts, one), workOf(scripts, other)]
  if (isAtOnce)
    return !scripts
      .all('CallExpression')
      .some((call) => contains(other, call) && scripts.code.functionsOf(call.callee).includes(one))
  // A later handler may take over on purpose, from one that held the message or did a part of its work.
  const hasMore = (a: string[], b: string[]): boolean => a.some((step) => !b.includes(step))
  return hasMore(before, after) && (scopeOf(first) === scopeOf(second) || hasMore(after, before))
}

/** What a handler calls, and the properties that it sets. */
function workOf(scripts: Scripts, handler: Node): string[] {
  const steps = [
    ...scripts.all('CallExpression').map(({ callee }) => callee),
    ...scripts
      .all('AssignmentExpression')
      .map(({ left }) => left)
      .filter(({ type }) => type === 'MemberExpression'),
  ]
  return steps
    .flatMap((node) => (contains(handler, node) && lastName(node)) || [])
    .filter((name) => name !== 'current' && !ONLY_HOLDS.test(name))
}

/** The functions that are sure to run a node. `start` stands for the top level of every module. */
function scopesThatRun(scripts: Scripts, apps: Apps, node: Node, depth = 0): (Node | 'start')[] {
  const { code } = scripts
  const awaitsApp = (test: Node): boolean => {
    const bare = unwrap(test)
    return code
      .originsOf(bare.type === 'UnaryExpression' ? bare.argument : bare)
      .some((origin) => apps.stepsFromApp(origin)?.length === 0)
  }
  if (depth > MAX_DEPTH || !testsOf(node).every(awaitsApp)) return []
  const owner = enclosingFunction(node)
  if (!owner) return [moduleOf(node).program, 'start']
  const receiver = receiverOf(owner)
  const callers =
    owner.parent?.type === 'Property' && keyOf(owner.parent) === 'onAppCreated'
      ? [owner.parent]
      : receiver && (isMountHook(receiver) || calleeName(receiver) === 'then')
        ? [receiver]
        : code.callersOf(owner).filter(({ type }) => type === 'CallExpression')
  return [owner, ...callers.flatMap((call) => scopesThatRun(scripts, apps, call, depth + 1))]
}
