import type { ESTree } from 'vite'
import { isRecord } from '../../system/json.js'

/**
 * The names of the widgets, tools and aliases that two texts of `mcp-app.d.ts` declare differently.
 * What a formatter may change does not count, and comments count only where `comments` is set.
 */
export async function changedEntries(
  before: string,
  after: string,
  { comments = false } = {},
): Promise<string[]> {
  const [old, current] = await Promise.all([
    entriesOf(before, comments),
    entriesOf(after, comments),
  ])
  const keys = [...new Set([...current.keys(), ...old.keys()])]
  const changed = keys.filter((key) => old.get(key) !== current.get(key))
  return [...new Set(changed.map((key) => key.slice(key.indexOf(' ') + 1)))]
}

/** Keyed by the kind of entry, a space and its name. */
async function entriesOf(text: string, withComments: boolean): Promise<Map<string, string>> {
  const { parseSync } = await import('rolldown/utils')
  const { program, comments } = parseSync('types.d.ts', text, { preserveParens: false })
  const entries = new Map<string, string>()
  const visit = (node: ESTree.Node): void => {
    if (node.type === 'TSModuleDeclaration') node.body?.body.forEach(visit)
    if (node.type === 'TSTypeAliasDeclaration') entries.set(`type ${node.id.name}`, meaningOf(node))
    if (node.type !== 'TSInterfaceDeclaration') return
    for (const member of node.body.body) {
      if ('key' in member) entries.set(`${node.id.name} ${nameOf(member.key)}`, meaningOf(member))
    }
  }
  program.body.forEach(visit)
  if (withComments) {
    const words = comments.map(({ value }) => value.replace(/[\s*]/g, ''))
    entries.set('all comments', words.join())
  }
  return entries
}

function meaningOf(node: ESTree.Node): string {
  return JSON.stringify(node, (key, value) => {
    if (['start', 'end', 'raw'].includes(key)) return undefined
    return key === 'key' ? nameOf(value) : isRecord(value) ? plainSpelling(value) : value
  })
}

/** Formatters put a `|` before a lone member, and linters choose between `T[]` and `Array<T>`. */
function plainSpelling(value: object): object {
  const node = value as ESTree.TSType
  if (node.type === 'TSUnionType' && node.types.length === 1)
    return plainSpelling({ ...node.types[0] })
  if (node.type === 'TSArrayType') return { list: node.elementType }
  const isList = node.type === 'TSTypeReference' && nameOf(node.typeName) === 'Array'
  return isList ? { list: node.typeArguments?.params[0] } : node
}

function nameOf(key: ESTree.Node): string {
  return String('name' in key ? key.name : 'value' in key && key.value)
}
