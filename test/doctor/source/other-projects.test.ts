import { describe, expect, test } from 'vitest'
import { PAGE } from '../support.js'
import { collect, faultsIn, HEAD, IMPORTS, serve, serversIn, show } from './support.js'

const manifest = (name) => ({ 'package.json': JSON.stringify({ dependencies: { [name]: '*' } }) })
const SCHEMA = 'z.object({ room: z.string() })'
const CSP = "{ resourceDomains: ['https://cdn.example.com'] }"
const ZOD = "import { z } from 'zod'"

/** Each makes a project around a component's body, which has `data` and `find(args)` on line 2. */
const FRAMEWORKS = {
  'mcp-use 1': (body) => ({
    ...manifest('mcp-use'),
    'index.ts': `import { MCPServer, text, widget } from 'mcp-use/server'; ${ZOD}
      new MCPServer({}).tool({ name: 'find', schema: ${SCHEMA}, widget: { name: 'plants' } }, () => widget({ props: { plants: [] }, output: text('a') }))`,
    'resources/plants/widget.tsx': `import { useWidget } from 'mcp-use/react'; export const widgetMetadata = { metadata: { csp: ${CSP} } }
      export default function Plants() { const { props: data, callTool } = useWidget(); const find = (args) => callTool('find', args); ${body} }`,
  }),
  'mcp-use 2': (body) => ({
    ...manifest('mcp-use'),
    'index.ts': `import { MCPServer } from 'mcp-use'; ${ZOD}
      new MCPServer({}).tool({ name: 'find', inputSchema: ${SCHEMA}, view: { name: 'plants', csp: ${CSP} } }, () => ({ structuredContent: { plants: [] } }))`,
    'views/plants/view.tsx': `import { useCallTool, useToolContext } from 'mcp-use/react'
      export default function Plants() { const data = useToolContext().toolOutput; const { callTool: find } = useCallTool('find'); ${body} }`,
  }),
  'Skybridge 0': (body) => ({
    ...manifest('skybridge'),
    'server/src/server.ts': `import { McpServer } from 'skybridge/server'; ${ZOD}
      new McpServer({}).registerWidget('find', { _meta: { ui: { csp: ${CSP} } } }, { inputSchema: ${SCHEMA} }, () => ({ structuredContent: { plants: [] } }))`,
    'web/src/helpers.ts':
      "import { generateHelpers } from 'skybridge/web'; export const { useToolInfo, useCallTool } = generateHelpers()",
    'web/src/widgets/find.tsx': `import { mountWidget } from 'skybridge/web'; import { useCallTool, useToolInfo } from '../helpers.js'
      function Plants() { const data = useToolInfo().output; const { callTool: find } = useCallTool('find'); ${body} }
      mountWidget(<Plants />)`,
  }),
  'Skybridge 2': (body) => ({
    ...manifest('skybridge'),
    'src/server.ts': `import { Skybridge } from 'skybridge/server'; ${ZOD}
      new Skybridge({ handler: (server) => server.registerTool({ name: 'find', inputSchema: ${SCHEMA}, view: { component: 'plants', csp: ${CSP} } }, () => ({ content: 'a', structuredContent: { plants: [] } })) })`,
    'src/views/plants/index.tsx': `import { useCallTool, useToolInfo } from 'skybridge/web'
      export default function Plants() { const data = useToolInfo().output; const find = useCallTool('find').callToolAsync; ${body} }`,
  }),
  sunpeak: (body) => ({
    ...manifest('sunpeak'),
    'src/tools/find.ts': `${ZOD}; export const tool = { resource: 'plants' }; export const schema = { room: z.string() }
      export default () => ({ structuredContent: { plants: [] } })`,
    'src/resources/plants/plants.tsx': `import { useCallServerTool, useToolData } from 'sunpeak'; export const resource = { _meta: { ui: { csp: ${CSP} } } }
      export function PlantsResource() { const data = useToolData().output; const call = useCallServerTool(); const find = (args) => call({ name: 'find', arguments: args }); ${body} }`,
  }),
}

const rulesIn = async (files) =>
  (await faultsIn(files)).map((finding) => finding.split(' ')[1]).sort()

describe.each(Object.entries(FRAMEWORKS))('%s', (_, project) => {
  test('a sound widget is read, and gets no finding', async () => {
    const files = project(
      `return <button onClick={() => find({ room: 'a' })}>{data.plants}<img alt="" src="https://cdn.example.com/a.png" /></button>`,
    )
    const { views, servers } = await collect(files)
    expect([views.length, servers.flatMap(({ tools }) => tools).length]).toEqual([1, 1])
    expect(await faultsIn(files)).toEqual([])
  })

  test('its faults are found through its hooks', async () => {
    const files = project(`confirm(data.plant); find({ rom: 'a' })
      return <a target="_blank" className="h-screen" href="a"><img alt="a" src="https://other.example.com/a.png" /><p dangerouslySetInnerHTML={{ __html: data.plants }} /></a>`)
    expect(await rulesIn(files)).toEqual([
      'csp/undeclared-origin',
      'link/wrong-argument',
      'result/unknown-field',
      'sandbox/dialog',
      'sandbox/external-link',
      'security/unsafe-html',
      'size/viewport-height',
    ])
  })
})

test("mcp-use's props hold the tool's arguments too", async () => {
  expect(await faultsIn(FRAMEWORKS['mcp-use 1']('return <p>{data.room}</p>'))).toEqual([])
})

test.each([
  ['/', 'app/page.tsx'],
  ['/plants', 'src/app/(widgets)/plants/page.tsx'],
])('Next.js serves the route %s, of which only client components count', async (route, page) => {
  const files = {
    ...manifest('next'),
    'route.ts': `${HEAD}const load = async (path) => (await fetch(\`\${process.env.BASE}\${path}\`)).text()\n${serve(`\`<html>\${await load('${route}')}</html>\``)}${show()}`,
    [page]:
      "import { List } from '@/list'\nexport default async () => <List rows={await fetch('https://db.example.com')} />",
    'list.tsx': "'use client'\nexport function List() { alert('a') }",
    'app/about/page.tsx': "'use client'\nexport default () => confirm('a')",
  }
  expect(await faultsIn(files)).toEqual(['warning sandbox/dialog list.tsx:2'])
})

test("in Next.js's pages folder, all of a route and its _app run in the browser", async () => {
  const files = {
    ...manifest('next'),
    'route.ts': `${HEAD}${serve("await (await fetch('http://localhost:3000/orders')).text()")}${show()}`,
    'pages/_app.tsx': "export default () => alert('a')",
    'pages/orders/index.tsx': "export default () => confirm('a')",
    'pages/about.tsx': "export default () => prompt('a')",
  }
  expect(await faultsIn(files)).toEqual([
    'warning sandbox/dialog pages/_app.tsx:1',
    'warning sandbox/dialog pages/orders/index.tsx:1',
  ])
})

describe('a page in a string of another language', () => {
  const page = PAGE.replace('<script>', "<script>alert('a')")
  const doubled = page.replace(/[{}]/g, '$&$&')
  const URI = '"ui://a/view.html"'
  const [head, tail] = page.split('<title>Sample')

  test.each([
    ['a.py', `U = ${URI}  # isn't "one\nPAGE = """${page}"""`],
    ['a.py', `U = ${URI}\nPAGE = rf'''${doubled.replace('Sample', '{title}')}'''`],
    [
      'a.py',
      `U = ${URI}\nPAGE = """${doubled.replace('Sample', '{title}')}"""\nPAGE.format(title=1)`,
    ],
    ['a.py', `U = ${URI}\nPAGE = """${page.replace('Sample', '%(title)s')}""" % values`],
    ['a.go', `const u = ${URI} // isn't\nconst page = \`${head}<title>\` + title + \`${tail}\``],
    ['a.cs', `var u = ${URI}; var c = '"';\nvar page = @"${page.replaceAll('"', '""')}";`],
    ['a.cs', `var u = ${URI};\nvar page = $$"""${page.replace('Sample', '{{title}}')}""";`],
    ['a.cs', `var u = ${URI};\nvar page = $"""${doubled}""";`],
  ])('%s, form %#', async (file, text) => {
    expect(await faultsIn({ [file]: text })).toEqual([`warning sandbox/dialog ${file}:7`])
  })

  const python = (html, more = '') => ({ 'a.py': `U = ${URI}\n${more}\nPAGE = """${html}"""` })
  const CDN = PAGE.replace('<body>', '<body><script src="https://unpkg.com/d3"></script>')
  test.each([
    [
      'an escape that Python uses up',
      python(PAGE.replace("'Failed'", "'Failed\\n'")),
      ['bundle/script-syntax'],
    ],
    [
      'no handshake',
      python('<!doctype html><body><script>draw()</script></body>'),
      ['handshake/never-connects'],
    ],
    ['a CDN and no CSP', python(CDN), ['csp/undeclared-origin']],
    ['a CDN and a CSP', python(CDN, 'csp = {"resourceDomains": domains()}'), []],
    [
      'a sign-in page beside the widget',
      python(PAGE, 'LOGIN = "<html><script>alert(1)</script></html>"'),
      [],
    ],
    [
      'a script from a constant',
      {
        'a.py': `U = ${URI}\nJS = "confirm('a');"\nPAGE = f"""${doubled.replace("alert('a')", '{JS}')}"""`,
      },
      ['sandbox/dialog'],
    ],
    [
      'a fragment',
      python(CDN.slice(CDN.indexOf('<script')).replace(/^/, '<div></div>')),
      ['csp/undeclared-origin'],
    ],
    [
      'an embedded template',
      { 'a.go': `//go:embed dist/a.tmpl\nconst u = ${URI}`, 'dist/a.tmpl': page },
      ['sandbox/dialog'],
    ],
    [
      'an embedded file',
      { 'a.go': `//go:embed ui/view.html\nvar page string\nconst u = ${URI}`, 'ui/view.html': CDN },
      ['csp/undeclared-origin'],
    ],
  ])('%s', async (_, files, expected) => {
    expect(await rulesIn(files)).toEqual(expected)
  })
})

describe('tools in modules that a loop imports', () => {
  const tool = (name, head) =>
    `${IMPORTS}; ${head}(server) { registerAppTool(server, '${name}', { _meta: { ui: { resourceUri: 'ui://a' } } }, run) }`
  const SECOND = { 'other.ts': `${HEAD}server.registerTool('other', {}, run)` }

  test.each([
    [
      'export default function ',
      "for (const name of ['a', 'b']) (await import(`./tools/${name}.js`)).default(server)",
    ],
    [
      'export function register',
      "for (const load of [() => import('./tools/a.js'), () => import('./tools/b.js')]) { const { register } = await load(); register(server) }",
    ],
    [
      'export default function ',
      "for (const module of await Promise.all(['a', 'b'].map((name) => import(`./tools/${name}.js`)))) module.default(server)",
    ],
    [
      'export function register',
      `import { readdirSync } from 'node:fs'; import { pathToFileURL } from 'node:url'
      const folder = join(import.meta.dirname, 'tools')
      for (const file of readdirSync(folder).filter((name) => name.endsWith('.js'))) { const module = await import(pathToFileURL(join(folder, file)).href); module.register(server) }`,
    ],
  ])('form %#', async (head, loop) => {
    const files = {
      ...SECOND,
      'server.ts': `${HEAD}${serve()}${loop}`,
      'tools/a.ts': tool('a', head),
      'tools/b.ts': tool('b', head),
    }
    const own = (await serversIn(files)).find((server) => server.includes('ui://a'))
    expect(own.filter((entry) => entry !== '…')).toEqual(['a → ui://a', 'b → ui://a', 'ui://a'])
  })

  test('a server whose tools cannot be followed may have the one that a widget calls', async () => {
    const page = PAGE.replace(
      '</script>',
      "onclick = () => send({ id: 2, method: 'tools/call', params: { name: 'a' } })</script>",
    )
    const loop = 'for (const path of find()) (await import(path)).default(server)'
    const files = {
      ...SECOND,
      'server.ts': HEAD + loop,
      'tools/a.ts': tool('a', 'export default function '),
      'a.html': page,
    }
    expect(await faultsIn(files)).toEqual([])
    expect(await faultsIn({ ...files, 'tools/a.ts': '' })).toEqual([])
  })
})

describe('what a build wrote, and is committed', () => {
  const minified = (code) => `${code};${'function a(){return 1};'.repeat(1000)}`
  const SOURCE = PAGE.replace('<script>', "<script>confirm('a')")

  test('a page is judged by its source', async () => {
    const files = {
      'server.ts':
        HEAD +
        show() +
        serve("readFileSync(join(import.meta.dirname, 'static/view.html'), 'utf8')"),
      'static/view.html': PAGE.replace('<script>', `<script>${minified("alert('old')")}`),
      'ui/view.html': SOURCE,
    }
    expect(await faultsIn(files)).toEqual(['warning sandbox/dialog ui/view.html:6'])
    expect(await faultsIn({ ...files, 'server.ts': '' })).toEqual([
      'warning sandbox/dialog ui/view.html:6',
    ])
  })

  test("a server's bundle counts only where it has no source", async () => {
    const stale = `var __toESM = 1\n${HEAD}${show()}${serve().replace('RESOURCE_MIME_TYPE', "'text/html'")}`
    expect(await faultsIn({ 'api/index.js': stale })).toEqual([
      'error mime/wrong-type api/index.js:4',
    ])
    expect(await faultsIn({ 'api/index.js': stale, 'server.ts': HEAD + show() + serve() })).toEqual(
      [],
    )
  })

  test('a minified script that connects is not said to lack the handshake', async () => {
    const files = {
      'server.ts': HEAD + show() + serve("load('a')"),
      'a.html': '<!doctype html><script src="./app.js"></script>',
      'app.js': minified('parent.postMessage({method:"ui/initialize"})'),
    }
    expect(await faultsIn(files)).toEqual([])
  })
})
