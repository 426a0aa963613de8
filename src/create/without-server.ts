import { posix } from 'node:path'
import { literal } from '../edit/index.js'
import type { OtherServer } from '../project/index.js'
import { type Choices, TEMPLATES } from './choices.js'
import { readLayers, substitute, type TextFiles } from './layers.js'
import { templateFiles } from './template-files.js'

const FOR_THE_SERVER =
  /^(src\/|test\/|documents\/|\.gitattributes$|\.github\/|Dockerfile$|\.dockerignore$|\.env\.example$)/
const RELATIVE_IMPORT = /\b(?:from|import)\s+['"](\.[^'"?]+)/g

/** A template's widget and all that it imports, as a project whose server lives elsewhere. */
export async function filesWithoutServer(
  choices: Choices,
  server: OtherServer | false,
): Promise<TextFiles> {
  const all = await typedTemplate(choices)
  const used = usedByWidgets(all)
  const files = new Map([...all].filter(([path]) => used.has(path) || !FOR_THE_SERVER.test(path)))
  const source = [...used].map((path) => all.get(path)).join('\n')

  const own = substitute(await readLayers(['no-server']), {
    __WIDGET__: TEMPLATES[choices.template].widget,
    __TOOL__: /\bconnect\(\s*'([^']+)'/.exec(source)?.[1] ?? '',
  })
  const edited = (path: string, edit: (text: string) => string): [string, string] => [
    path,
    edit(all.get(path) ?? ''),
  ]
  return new Map([
    ...files,
    ...own,
    edited('package.json', (text) => manifestFor(text, source)),
    edited('vite.config.ts', (text) =>
      text.replace('mcpApp({ ', (start) => `${start}server: ${literal(server)}, `),
    ),
    edited('AGENTS.md', (text) =>
      text
        .replace('tools in `src/server.ts`', 'tools on a server that lives elsewhere')
        .replace(/^## Server\n.*?(?=^## )/ms, () => own.get('AGENTS.md') ?? ''),
    ),
  ])
}

/** The blank widget takes its types from the server's source, so the starter of `add` stands in. */
async function typedTemplate(choices: Choices): Promise<TextFiles> {
  const files = await templateFiles(choices)
  if (choices.template !== 'blank') return files
  const starter = await templateFiles({ ...choices, template: 'starter' }, TEMPLATES.blank)
  starter.set('mcp-app.d.ts', files.get('mcp-app.d.ts') ?? '')
  return substitute(starter, { __TOOL__: 'greet' })
}

function usedByWidgets(files: TextFiles): Set<string> {
  const used = new Set([...files.keys()].filter((path) => path.startsWith('src/widgets/')))
  for (const path of used) {
    for (const [, specifier = ''] of files.get(path)?.matchAll(RELATIVE_IMPORT) ?? []) {
      const target = posix.join(posix.dirname(path), specifier)
      const found = [target, `${target}.ts`, `${target}.tsx`].find((it) => files.has(it))
      if (found) used.add(found)
    }
  }
  return used
}

function manifestFor(text: string, source: string): string {
  const manifest = JSON.parse(text)
  const imported = Object.entries(manifest.dependencies).filter(
    ([name]) => source.includes(`'${name}'`) || source.includes(`'${name}/`),
  )
  manifest.dependencies = imported.length > 0 ? Object.fromEntries(imported) : undefined
  manifest.scripts.start = undefined
  return `${JSON.stringify(manifest, null, 2)}\n`
}
