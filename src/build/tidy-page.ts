import type { Plugin } from 'vite'

/** Where a page has these, its indentation may be on show. */
const KEEPS_SPACES = /<(pre|textarea)\b|white-space(-collapse)?:\s*(pre(?!-line)|break-spaces)/i
const SCRIPT_OR_INDENT = /(<script\b[\s\S]*?<\/script)|(?<=>)\s*\n\s*(?=<)/gi
const SHEET_LINK = /<link rel="stylesheet" crossorigin href="([^"]*)"/g

/** Vite lowers `light-dark()` to these variables, and sets them only at a `color-scheme` rule. */
const LIGHT = '{--lightningcss-light:initial;--lightningcss-dark: }'
const DARK = '{--lightningcss-light: ;--lightningcss-dark:initial}'
const SCHEMES = `:root${LIGHT}@media (prefers-color-scheme:dark){:root${DARK}}:root[data-theme=light]${LIGHT}:root[data-theme=dark]${DARK}`

/** Readies a widget's HTML and CSS, just before they become one file. */
export function tidyPage(): Plugin {
  return {
    name: 'mcp-app:tidy-page',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_options, output) {
        const files = Object.values(output)
        const keepsSpaces = files.some(
          (file) => file.type === 'asset' && KEEPS_SPACES.test(String(file.source)),
        )
        const sheets = files.map(({ fileName }) => fileName).filter((name) => name.endsWith('.css'))
        for (const file of files) {
          if (file.type !== 'asset') continue
          if (file.fileName.endsWith('.css')) file.source = tidyCss(String(file.source))
          if (file.fileName.endsWith('.html'))
            file.source = tidyHtml(String(file.source), sheets, keepsSpaces)
        }
      },
    },
  }
}

function tidyHtml(html: string, sheets: string[], keepsSpaces: boolean): string {
  // Inlining would copy these attributes to the `<style>`.
  const plain = html.replace(SHEET_LINK, (link, href: string) =>
    !href.includes('//') && sheets.some((name) => href.endsWith(name))
      ? `<link href="${href}"`
      : link,
  )
  return keepsSpaces ? plain : plain.replace(SCRIPT_OR_INDENT, (_, script = '\n') => script)
}

function tidyCss(css: string): string {
  const lacksSchemes =
    css.includes('var(--lightningcss-light') && !css.includes('--lightningcss-light:')
  const tidy = css
    .replace(/\s*\/\*\$vite\$:\d+\*\//, '')
    // An inline SVG often holds `</style>`, which would end the element around the sheet.
    .replace(/<\/(?=style)/gi, '<\\/')
  return lacksSchemes ? tidy + SCHEMES : tidy
}
