import { familyPattern, type Level } from './config.js'

/** One pattern serves every language that doctor reads: it needs only a comment's opening mark. */
const DIRECTIVE =
  /(?:\/\/|\/\*+|<!--|^\s*\*)\s*mcp-app-(disable|error|warning|note)(-next-line|-line|-file)?(?![\w-])(.*)/

/** The level that comments in a file give to a rule's finding on `line`. The nearest scope wins. */
export function levelFromComments(lines: string[], line: number, id: string): Level | undefined {
  let fileWide: Level | undefined
  for (const [index, text] of lines.entries()) {
    const [, action, scope = '-file', rest = ''] =
      (text.includes('mcp-app-') && DIRECTIVE.exec(text)) || []
    if (!action) continue
    const named =
      rest
        .split(/\s--|\*\/|-->/)[0]
        ?.split(/[\s,]+/)
        .filter(Boolean) ?? []
    const applies = named.length === 0 || named.includes(id) || named.includes(familyPattern(id))
    if (!applies) continue
    const level = action === 'disable' ? 'off' : (action as Level)
    if (scope === '-file') fileWide = level
    else if (line === index + (scope === '-line' ? 1 : 2)) return level
  }
  return fileWide
}
