import { readFile } from 'node:fs/promises'
import { basename, dirname, resolve } from 'node:path'
import type { Plugin } from 'vite'
import { posixRelative } from '../system/index.js'

const IMPORT = /@(?:import|reference)\s+(?:url\()?["']([^"']+)["']([^;]*)/g
const OWN_DARK_VARIANT = /@(custom-variant\s+dark\b|config\s)|@variant\s+dark\s*\(/
/** The reset of a `theme.css` from before it had a layer. */
const RESET = /^\*\s*\{[^}]*margin:\s*0/m
const TOP_LEVEL_RULE = /@(import|theme|utility|custom-variant|source|plugin|config)\b/
const LAYER_ORDER = '@layer theme, base, components, utilities;'

/** Tailwind goes by the system's theme, which need not be the chat's. That remains the fallback. */
const DARK_VARIANT = `
@custom-variant dark {
  &:where([data-theme="dark"], [data-theme="dark"] *) { @slot; }
  @media (prefers-color-scheme: dark) {
    &:where(:root:not([data-theme]), :root:not([data-theme]) *) { @slot; }
  }
}
`

interface Sheet {
  file: string
  css: string
  isLayered: boolean
}

/** In a stylesheet that uses Tailwind, makes `dark:` follow the host, and classes beat `theme.css`. */
export function tailwindForHosts(root: string): Plugin {
  return {
    name: 'mcp-app:tailwind',
    enforce: 'pre',
    transform: {
      order: 'pre',
      filter: { id: /\.css(\?(inline|direct|used)\b.*)?$/, code: /@(import|reference)\b/ },
      async handler(css, id) {
        const file = id.replace(/\?.*/, '')
        const sheets = await withImports({ file, css, isLayered: false })
        const imports = sheets.flatMap((sheet) => importsOf(sheet.css))
        if (!imports.some(([, name]) => /^tailwindcss(\/|$)/.test(String(name)))) return undefined
        let code = css
        for (const reset of sheets.filter((sheet) => !sheet.isLayered && RESET.test(sheet.css))) {
          const layered = withThemeInLayer(code, file, reset)
          if (layered) code = layered
          else this.warn(unlayeredReset(posixRelative(root, reset.file)))
        }
        const hasOwnDark = sheets.some((sheet) => OWN_DARK_VARIANT.test(withoutComments(sheet.css)))
        return { code: hasOwnDark ? code : code + DARK_VARIANT, map: null }
      },
    },
  }
}

/** `css`, importing a plain `theme.css` into a layer. One with Tailwind's own rules cannot go there. */
function withThemeInLayer(css: string, file: string, theme: Sheet): string | undefined {
  if (basename(theme.file) !== 'theme.css' || TOP_LEVEL_RULE.test(theme.css)) return undefined
  const [statement] =
    importsOf(css).find(
      ([, name = '', conditions]) => resolve(dirname(file), name) === theme.file && !conditions,
    ) ?? []
  // The order of layers is that of their first mention, so it must not start with this one.
  return (
    statement && css.replaceAll(statement, () => `${LAYER_ORDER}${statement} layer(components)`)
  )
}

function unlayeredReset(path: string): string {
  return (
    `The \`* { margin: 0 }\` of ${path} is in no layer, so it beats Tailwind's classes. ` +
    'Put the rules of that file inside `@layer components { … }`.'
  )
}

/** The sheet, and those that it imports by a relative path. Tailwind reads these past Vite's plugins. */
async function withImports(first: Sheet): Promise<Sheet[]> {
  const sheets = new Map([[first.file, first]])
  for (const sheet of sheets.values()) {
    for (const [, name = '', conditions = ''] of importsOf(sheet.css)) {
      const file = resolve(dirname(sheet.file), name)
      if (sheets.has(file)) continue
      const css = await readFile(file, 'utf8').catch(() => '')
      sheets.set(file, { file, css, isLayered: sheet.isLayered || conditions.includes('layer') })
    }
  }
  return [...sheets.values()]
}

function importsOf(css: string): RegExpExecArray[] {
  return [...withoutComments(css).matchAll(IMPORT)]
}

function withoutComments(css: string): string {
  return css.replace(/(^|\s)\/\*[\s\S]*?\*\//g, '')
}
