import {
  ABSENT,
  ancestors,
  type Code,
  enclosingFunction,
  isFunction,
  keyOf,
  type Node,
  UNKNOWN,
  unwrap,
  type Value,
} from '../../js/index.js'

export type Call = Extract<Node, { type: 'CallExpression' }>

/** `b` for `a.b()` and for `b()`. */
export function calleeName(call: { callee: Node }): string | undefined {
  return lastName(call.callee)
}

/** Whether it is a framework's hook that runs its callback as a component mounts. */
export function isMountHook(call: { callee: Node }): boolean {
  return /^(use(Layout)?Effect|onMount(ed)?)$/.test(calleeName(call) ?? '')
}

export function lastName(node: Node): string | undefined {
  const bare = unwrap(node)
  if (bare.type === 'Identifier') return bare.name
  return bare.type === 'MemberExpression' ? keyOf(bare) : undefined
}

/** `a` for `a.b`. */
export function ownerOf(node: Node): Node | undefined {
  const bare = unwrap(node)
  return bare.type === 'MemberExpression' ? bare.object : undefined
}

export function argumentOf(code: Code, call: { arguments: Node[] }, index: number): Value {
  if (call.arguments.slice(0, index + 1).some(({ type }) => type === 'SpreadElement'))
    return UNKNOWN
  const node = call.arguments[index]
  return node ? code.valueOf(node) : ABSENT
}

/** The dotted paths from the global object that an expression may be, such as `parent.postMessage`. */
export function globalPaths(code: Code, node: Node): string[] {
  const bare = unwrap(node)
  if (bare.type === 'Identifier' && !code.bindingOf(bare)) return [bare.name]
  return code
    .originsOf(node)
    .filter((origin) => origin.package === 'global')
    .map(({ path }) => path.join('.'))
}

/** The call that a function is an argument of. */
export function receiverOf(callback: Node): Call | undefined {
  const { parent } = callback
  return parent?.type === 'CallExpression' && parent.callee !== callback ? parent : undefined
}

/** Each node around this one within its function, with the child that leads to it. */
export function* enclosing(node: Node): Generator<[outer: Node, inner: Node]> {
  for (let inner = node; inner.parent && !isFunction(inner.parent); inner = inner.parent) {
    yield [inner.parent, inner]
  }
}

/** The tests that decide, within its function, whether a node runs. A `catch` clause is its own. */
export function testsOf(node: Node): Node[] {
  return [...enclosing(node)].flatMap(([outer, inner]): Node[] => {
    switch (outer.type) {
      case 'IfStatement':
      case 'ConditionalExpression':
        return inner === outer.test ? [] : [outer.test]
      case 'LogicalExpression':
        return inner === outer.right ? [outer.left] : []
      case 'SwitchCase':
        return [outer.test ?? outer]
      case 'CatchClause':
        return [outer]
      case 'BlockStatement':
        return outer.body.flatMap((earlier) =>
          earlier.end <= inner.start ? exitTest(earlier) : [],
        )
      default:
        return []
    }
  })
}

/** The test of an `if (…) return`. */
function exitTest(statement: Node): Node[] {
  if (statement.type !== 'IfStatement') return []
  const { consequent, test } = statement
  const last = consequent.type === 'BlockStatement' ? consequent.body.at(-1) : consequent
  return last?.type === 'ReturnStatement' || last?.type === 'ThrowStatement' ? [test] : []
}

/**
 * Whether a throw or a rejection here is caught, by its own function or by all that call it.
 * `catches` tells the calls that catch what a function given to them throws.
 */
export function isCaught(
  code: Code,
  node: Node,
  catches: (call: Call) => boolean = () => false,
  depth = 0,
): boolean {
  for (const [outer, inner] of enclosing(node)) {
    if (outer.type === 'TryStatement' && inner === outer.block && outer.handler) return true
    if (outer.type !== 'CallExpression' || inner !== outer.callee) continue
    const name = calleeName(outer)
    if (name === 'catch' || (name === 'then' && outer.arguments.length > 1)) return true
  }
  const owner = enclosingFunction(node)
  if (!owner || depth > 3) return false
  const receiver = receiverOf(owner)
  const name = owner.parent?.type === 'VariableDeclarator' ? owner.parent.id : owner.id
  const uses = name ? (code.bindingOf(name)?.references ?? []) : [owner]
  if (uses.flatMap((use) => receiverOf(use) ?? []).some(catches)) return true
  const callers = receiver && calleeName(receiver) === 'then' ? [receiver] : code.callersOf(owner)
  return callers.length > 0 && callers.every((caller) => isCaught(code, caller, catches, depth + 1))
}

/** Whether a node is in the production build, and not behind a test that always fails. */
export function isShipped(code: Code, node: Node): boolean {
  const isForDevelopment = (outer: Node): boolean =>
    outer.type === 'IfStatement' &&
    node.end <= outer.consequent.end &&
    ['DEV', 'hot'].includes(lastName(outer.test) ?? '')
  return code.isReachable(node) && ![...ancestors(node)].some(isForDevelopment)
}

/** What a variable is declared with, or else the expression itself. */
export function initializerOf(code: Code, node: Node): Node {
  const bare = unwrap(node)
  const name = bare.type === 'Identifier' ? code.bindingOf(bare)?.node : undefined
  const declarator = name?.parent
  const isWhole = declarator?.type === 'VariableDeclarator' && declarator.id === name
  return isWhole && declarator.init ? unwrap(declarator.init) : bare
}

/** A function's name before an import or a variable renamed it. */
export function firstNameOf(code: Code, callee: Node): string | undefined {
  const declaration = code.bindingOf(unwrap(callee))?.node.parent
  if (declaration?.type === 'ImportSpecifier') return lastName(declaration.imported)
  return lastName(initializerOf(code, callee))
}
