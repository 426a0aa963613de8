const ELLIPSIS = '…'
/** Strings stay whole, so that a changed URL is shown whole. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[^\s"{}[\],]+|[\s\S]/g

/** Cuts from a hunk's lines what both sides begin and end with: another entry that shares a line. */
export function withoutNeighbours(lines: string[]): string[] {
  const [removed = [], added = []] = ['-', '+'].map((sign) =>
    Array.from(
      lines
        .filter((line) => line.startsWith(sign))
        .map((line) => line.slice(1).trimEnd())
        .join('\n')
        .match(TOKEN) ?? [],
    ),
  )
  const head = sharedLength(removed, added)
  const tail = sharedLength(removed.slice(head).reverse(), added.slice(head).reverse())
  const side = (sign: string, tokens: string[]): string[] => {
    const own = tokens.slice(head, tokens.length - tail).join('')
    if (own === '') return []
    const text = hide(tokens.slice(0, head)) + own + hide(tokens.slice(tokens.length - tail))
    return text.split('\n').map((line) => sign + line)
  }
  return [...side('-', removed), ...side('+', added)]
}

function sharedLength(a: string[], b: string[]): number {
  const index = a.findIndex((token, index) => token !== b[index])
  return index === -1 ? a.length : index
}

/** Punctuation and a lone key tell no secret, and make the change readable. */
function hide(tokens: string[]): string {
  const text = tokens.join('')
  const [margin] = /^\s*/.exec(text) ?? ['']
  return /^[\s{}[\],]*("?\w+"?:\s*)?$/.test(text) ? text : margin + ELLIPSIS
}
