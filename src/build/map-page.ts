import { dirname, resolve } from 'node:path'
import { decodedMap, encodedMap, presortedDecodedMap, TraceMap } from '@jridgewell/trace-mapping'
import type { Plugin, Rolldown } from 'vite'
import { posixRelative } from '../system/index.js'
import { mapComments } from './inline-map.js'

/** Inlining spells this `<` as `\x3C`, which moves the rest of its line. */
const ESCAPED = /<(?=\/script>|!--)/g
const ESCAPE = '\\x3C'

/** A source map that names files from `root`, and holds none of their text. */
export function mapFromRoot(root: string): Rolldown.OutputOptions {
  return {
    sourcemapExcludeSources: true,
    sourcemapPathTransform: (source, map) => posixRelative(root, resolve(dirname(map), source)),
  }
}

/** Ends the page's script with its source map. Of the pair, one goes before inlining and one after. */
export function mapPage(root: string): [before: Plugin, after: Plugin] {
  let script: { code: string; map: string } | undefined
  const last = (handler: (files: Rolldown.OutputBundle) => void): Plugin['generateBundle'] => ({
    order: 'post',
    handler: (_options, files) => handler(files),
  })
  return [
    {
      name: 'mcp-app:take-map',
      enforce: 'post',
      config: () => ({ build: { sourcemap: 'hidden' } }),
      outputOptions: (options) => ({ ...options, ...mapFromRoot(root) }),
      generateBundle: last((files) => {
        for (const [name, file] of Object.entries(files)) {
          if (file.type === 'chunk' && file.map) {
            script = { code: file.code, map: JSON.stringify(file.map) }
          } else if (name.endsWith('.map')) delete files[name]
        }
      }),
    },
    {
      name: 'mcp-app:add-map',
      enforce: 'post',
      generateBundle: last((files) => {
        const page = Object.values(files).find(({ fileName }) => fileName.endsWith('.html'))
        if (page?.type !== 'asset' || !script) return
        const { code, map } = script
        const inlined = `${code.replace(ESCAPED, ESCAPE).trim()}</script>`
        const html = String(page.source)
        const start = html.indexOf(inlined)
        if (start < 0) return
        const end = start + inlined.length - '</script>'.length
        page.source = html.slice(0, end) + commentsFor(code, map) + html.slice(end)
      }),
    },
  ]
}

function commentsFor(code: string, json: string): string {
  const map = decodedMap(new TraceMap(json))
  for (const [line, text] of code.split('\n').entries()) {
    const escapes = [...text.matchAll(ESCAPED)].map(({ index }) => index)
    for (const segment of escapes.length > 0 ? (map.mappings[line] ?? []) : []) {
      segment[0] += escapes.filter((column) => column < segment[0]).length * (ESCAPE.length - 1)
    }
  }
  return mapComments(encodedMap(presortedDecodedMap({ ...map, mappings: [...map.mappings] })))
}
