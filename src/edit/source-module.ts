import { parseSync } from 'rolldown/utils'
import type { ESTree } from 'vite'
import { FACTORY_EXPORTS } from '../runtime/factory.js'
import { unparsable } from './config-format.js'
import { lineEndingOf } from './text-edit.js'

/** One of the user's modules, with what an edit needs to match its style. */
export interface SourceModule {
  program: ESTree.Program
  eol: string
  semicolon: ';' | ''
  /** Where a new import goes, and its text in the module's own quotes. */
  importEdit(name: string, specifier: string): { at: number; text: string }
}

export type FunctionNode = ESTree.Function | ESTree.ArrowFunctionExpression

export function parseModule(file: string, text: string): SourceModule {
  const { program, errors } = parseSync(file, text)
  const [error] = errors
  if (error) throw unparsable(file, text, error.labels[0]?.start ?? 0, error.message)

  const last = program.body.findLast((node) => node.type === 'ImportDeclaration')
  const eol = lineEndingOf(text)
  const semicolon = last && text[last.end - 1] === ';' ? ';' : ''
  return {
    program,
    eol,
    semicolon,
    importEdit(name, specifier) {
      const quote = last ? text[last.source.start] : "'"
      const line = `import { ${name} } from ${quote}${specifier}${quote}${semicolon}`
      return last ? { at: last.end, text: eol + line } : { at: 0, text: line + eol }
    },
  }
}

/** What the module exports under `name`, followed through its own top-level names. */
export function exported(program: ESTree.Program, name: string): ESTree.Node | undefined {
  for (const node of program.body) {
    if (node.type === 'ExportDefaultDeclaration' && name === 'default') {
      return follow(program, node.declaration)
    }
    if (node.type !== 'ExportNamedDeclaration') continue
    const specifier = node.specifiers.find(
      ({ exported }) => 'name' in exported && exported.name === name,
    )
    const found = specifier?.local ?? (node.declaration && declared(node.declaration, name))
    if (found) return follow(program, found)
  }
  return undefined
}

/** The server factory that the module exports, where that is a plain function. */
export function factoryIn(program: ESTree.Program): FunctionNode | undefined {
  const factory = FACTORY_EXPORTS.map((name) => exported(program, name)).find(Boolean)
  return isFunction(factory) ? factory : undefined
}

/** Looks through casts, and from a top-level name to its value. */
export function follow(program: ESTree.Program, node: ESTree.Node, steps = 8): ESTree.Node {
  const next =
    node.type === 'Identifier'
      ? program.body.map((statement) => declared(statement, node.name)).find(Boolean)
      : ['TSAsExpression', 'TSSatisfiesExpression', 'ParenthesizedExpression'].includes(node.type)
        ? (node as ESTree.TSAsExpression).expression
        : undefined
  return next && steps > 0 ? follow(program, next, steps - 1) : node
}

export function isFunction(node: ESTree.Node | undefined): node is FunctionNode {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression)$/.test(node?.type ?? '')
}

/** The `return` that ends a function's body. */
export function finalReturn({ body }: FunctionNode): ESTree.ReturnStatement | undefined {
  if (body?.type !== 'BlockStatement') return undefined
  return body.body.findLast((statement) => statement.type === 'ReturnStatement')
}

function declared(node: ESTree.Node, name: string): ESTree.Node | undefined {
  if (node.type === 'ExportNamedDeclaration' && node.declaration)
    return declared(node.declaration, name)
  if (node.type === 'FunctionDeclaration') return node.id?.name === name ? node : undefined
  if (node.type !== 'VariableDeclaration') return undefined
  return (
    node.declarations.find(({ id }) => id.type === 'Identifier' && id.name === name)?.init ??
    undefined
  )
}
