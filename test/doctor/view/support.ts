import { join } from 'node:path'
import { expect, test } from 'vitest'
import { analyzeServedPage, analyzeView } from '../../../src/analysis/app/view/index.js'
import { Code } from '../../../src/analysis/js/index.js'
import { fromJson } from '../../../src/analysis/js/value.js'
import { rules } from '../../../src/doctor/catalog.js'
import { judge } from '../../../src/doctor/judge.js'
import { Targets } from '../../../src/doctor/targets.js'
import { tempFolder } from '../../support/temp.js'
import { MIME, PAGE, tool, URI } from '../scripted-server.js'

export { PAGE, tool }

export const SDK = "import { App } from '@modelcontextprotocol/ext-apps'"
export const INFO = "{ name: 'sample', version: '1.0.0' }"

export function html(body = '', script = 'main.ts') {
  return `<!doctype html>\n<link rel="stylesheet" href="./style.css">\n<body>${body}<script type="module" src="/${script}"></script></body>`
}

/** A sound widget on the SDK, with `before` on line 3 and `after` on line 5. */
export function app(after = '', { before = '', args = '' } = {}) {
  const main = [SDK, `const app = new App(${INFO}${args})`, before, 'await app.connect()', after]
  return { 'main.ts': main.join('\n') }
}

/** A sound widget that does `draw` on line 6 with the `data` of a successful result. */
export function drawing(draw, rest = '') {
  const before = `app.ontoolcancelled = () => {}
app.ontoolresult = (result) => { if (result.isError) return console.log(result.content)
const data = result.structuredContent
${draw} }`
  return app(rest, { before })
}

/** A sound widget that follows the host's theme, with this stylesheet. */
export function styled(css, body = '<main></main>') {
  const theme = 'document.documentElement.style.colorScheme = app.getHostContext()?.theme'
  return { ...app(theme), 'style.css': css, 'index.html': html(body) }
}

export function react(component, options = '') {
  return {
    'index.html': html('<div id="root"></div>', 'main.tsx'),
    'main.tsx': `import { useApp } from '@modelcontextprotocol/ext-apps/react'; import { useEffect, useState } from 'react'; import { createRoot } from 'react-dom/client'
function Widget() { const [data, setData] = useState(); const { app } = useApp({ appInfo: ${INFO}, capabilities: {}, ${options} })
${component} }
createRoot(document.getElementById('root')).render(<Widget />)`,
  }
}

/** The sound hand-written page, with one piece replaced. */
export function bridge(piece, replacement) {
  expect(PAGE).toContain(piece)
  return PAGE.replace(piece, () => replacement)
}

/** What every rule finds in a widget: its source files, or the page that a server serves. */
export function faultGroupsOn(
  widget,
  { ui = {}, tools = [tool()], hosts = [], mimeType = MIME } = {},
) {
  const layer = typeof widget === 'string' ? 'wire' : 'source'
  const text = layer === 'wire' ? widget : PAGE
  const contents = fromJson([{ uri: URI, mimeType, text, _meta: { ui } }])
  const resources = [
    {
      uri: fromJson(URI),
      listing: fromJson({ uri: URI, name: 'sample', mimeType, _meta: { ui } }),
      contents,
    },
  ]
  const server = {
    layer,
    resources,
    tools: tools.map(({ result, otherResults = [], ...rest }) => ({
      definition: fromJson(rest),
      results: [result, ...otherResults].map((each) => fromJson(each)),
    })),
    allToolsKnown: true,
    allResourcesKnown: true,
  }
  const about = { layer, target: URI, resources }
  const view = layer === 'wire' ? analyzeServedPage(widget, about) : analyzeFiles(widget, about)
  const facts = { hosts, servers: [server], views: [view], renders: [] }
  return judge(facts, rules, new Targets(facts))
}

function analyzeFiles(files, about) {
  const root = tempFolder({ 'index.html': html(), 'style.css': '', ...files })
  const code = new Code(root)
  const page = {
    html: code.read(join(root, 'index.html')),
    entries: [],
    bundled: true,
    complete: true,
  }
  return analyzeView(code, page, about)
}

export function findingsOn(widget, options) {
  return faultGroupsOn(widget, options).map(({ severity, rule, at }) =>
    [severity, rule.id, at && `${at.file}:${at.line}`].filter(Boolean).join(' '),
  )
}

/** One test for each `[name, widget, the complete list of findings, options]`. */
export function cases(table) {
  test.each(table)('%s', (...[, widget, expected, options]) => {
    expect(findingsOn(widget, options)).toEqual(expected)
  })
}

/** The text of a widget's file after every repair. */
export function repaired(files, file) {
  return faultGroupsOn(files)
    .flatMap(({ edits = [] }) => edits)
    .sort((a, b) => b.start - a.start)
    .reduce(
      (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
      files[file],
    )
}
