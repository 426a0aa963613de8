import { existsSync } from 'node:fs'
import { parseSync } from 'rolldown/utils'
import { readText } from '../../system/index.js'

/** What an added widget needs of `theme.css`. */
const THEME_MARKS = ['--accent:', '--line:', '--muted:', '.notice']

/** False where the project has something else under this name: its own file, or an older one of ours. */
export async function canShare(file: string, ours: string): Promise<boolean> {
  if (!existsSync(file)) return true
  const theirs = await readText(file)
  if (file.endsWith('.css')) return THEME_MARKS.every((mark) => theirs.includes(mark))
  const offered = exportsOf(file, theirs)
  return exportsOf(file, ours).every((name) => offered.includes(name))
}

function exportsOf(file: string, text: string): unknown[] {
  const { staticExports } = parseSync(file, text).module
  return staticExports.flatMap(({ entries }) => entries.map(({ exportName }) => exportName.name))
}
