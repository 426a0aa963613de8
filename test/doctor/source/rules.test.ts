import { describe, expect, test } from 'vitest'
import { PAGE } from '../support.js'
import { faultsIn, HEAD, IMPORTS, serve, show } from './support.js'

/** Three lines: a sound server. */
const APP = HEAD + show() + serve()
const STDIO = `import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'\n`
const CONNECT = 'await server.connect(new StdioServerTransport())\n'
const HTTP = `import express from 'express'; import { StreamableHTTPServerTransport as Http } from '@modelcontextprotocol/sdk/server/streamableHttp.js'; const app = express()\n`

describe('server/logs-to-stdout', () => {
  test.each([
    [
      'after connecting',
      `${APP}${STDIO}async function main() { ${CONNECT}console.log('up') }; main()`,
      'server.ts:6',
    ],
    ['in a tool', HEAD + show(`console.info('called')`) + serve() + STDIO + CONNECT, 'server.ts:2'],
    [
      'through a logger',
      {
        'log.ts': 'export const log = (text) => process.stdout.write(text)',
        'server.ts': `${APP}${STDIO}import { log } from './log'; log('up'); ${CONNECT}`,
      },
      'log.ts:1',
    ],
    [
      'in an imported module',
      { 'db.ts': `console.log('loaded')`, 'server.ts': `${APP}${STDIO}import './db'\n${CONNECT}` },
      'db.ts:1',
    ],
  ])('reports a write %s', async (_, files, place) => {
    expect(await faultsIn(files)).toEqual([`error server/logs-to-stdout ${place}`])
  })

  test.each([
    ['on stderr', `console.error('up'); ${CONNECT}`],
    ['in the HTTP branch', `if (process.env.PORT) console.log('up'); else { ${CONNECT} }`],
    [
      'after the stdio branch has returned',
      `async function main() { if (process.env.STDIO) { ${CONNECT} return }\nconsole.log('up') }; main()`,
    ],
    [
      'for --help',
      `if (process.argv.includes('--help')) { console.log('usage'); process.exit() }\n${CONNECT}`,
    ],
    ['on a redirected console', `console.log = console.error; console.log('up'); ${CONNECT}`],
  ])('accepts a write %s', async (_, lines) => {
    expect(await faultsIn(APP + STDIO + lines)).toEqual([])
  })
})

describe('server/shared-instance', () => {
  const factory = `${HEAD.replace('const server', '\nfunction make() { const server')}${show()}${serve()}return server }\n${HTTP}`
  const route = (server) =>
    `app.post('/mcp', async (req, res) => { const t = new Http({}); await ${server}.connect(t); t.handleRequest(req, res) })`

  test.each([
    [
      'a top-level server',
      APP + HTTP + route('server'),
      'error server/shared-instance server.ts:5',
    ],
    [
      'a server made once by a factory',
      `${factory}function start(server) { ${route('server')} }; start(make())`,
      'error server/shared-instance server.ts:7',
    ],
    [
      'a factory that returns one server',
      `${APP}import { createMcpHandler } from '@modelcontextprotocol/server'; createMcpHandler(() => server)`,
      'error server/shared-instance server.ts:1',
    ],
    [
      'one stateless transport',
      `${APP}${HTTP}const t = new Http({}); server.connect(t); app.post('/mcp', (req, res) => t.handleRequest(req, res))`,
      'warning server/shared-instance server.ts:5',
    ],
  ])('reports %s', async (_, file, fault) => {
    expect(await faultsIn(file)).toEqual([fault])
  })

  test('accepts a server for each request', async () => {
    expect(await faultsIn(factory + route('make()'))).toEqual([])
  })
})

test('server/session-state reports state under the session id, and not under an id of its own', async () => {
  const storing = (key) => faultsIn(HEAD + show(`carts.set(${key}, [])`) + serve())
  expect(await storing(`extra.sessionId ?? 'none'`)).toEqual([
    'warning server/session-state server.ts:2',
  ])
  expect(await storing('crypto.randomUUID()')).toEqual([])
})

test('server/checks-capability warns only where the server is stateless', async () => {
  const gated = `${HEAD}import { getUiCapability } from '@modelcontextprotocol/ext-apps/server'
    if (getUiCapability(server.server.getClientCapabilities())) ${show()}${serve()}`
  expect(await faultsIn(`${gated}${HTTP}server.connect(new Http({}))`)).toEqual([
    'warning server/checks-capability server.ts:3',
  ])
  expect(await faultsIn(gated + STDIO + CONNECT)).toEqual([])
})

test('server/unbuilt-file reports a page that no script builds', async () => {
  const reading = (name) =>
    faultsIn({
      'package.json': `{ "scripts": { "build": "INPUT=app.html vite build" } }`,
      'vite.config.ts': 'export default { build: { rollupOptions: { input: process.env.INPUT } } }',
      'app.html': PAGE,
      'server.ts': HEAD + show() + serve(`readFileSync('dist/${name}', 'utf8')`),
    })
  expect(await reading('widget.html')).toEqual(['warning server/unbuilt-file server.ts:3'])
  expect(await reading('app.html')).toEqual([])
})

test('bundle/replace-inlining reports a string, and accepts a function', async () => {
  const inlining = (script) =>
    faultsIn(`${APP}export default shell.replace('<!-- html -->', ${script})`)
  const script = '`<script>${readFileSync("dist/app.js", "utf8")}</script>`'
  expect(await inlining(script)).toEqual(['warning bundle/replace-inlining server.ts:4'])
  expect(await inlining(`() => ${script}`)).toEqual([])
})

test.each([
  ['outside the handler', 'let kept', '', ['error server/shared-instance server.ts:5']],
  ['inside it', '', 'let kept', []],
])('a server that is made on first use, and kept %s', async (_, outer, inner, expected) => {
  const route = `${outer}; app.post('/mcp', async () => { ${inner}; const one = (kept ??= make()); const transport = new Http({ sessionIdGenerator: undefined }); await one.connect(transport) })`
  const make = `function make() { const server = new McpServer({}); ${show()}${serve()}return server }`
  expect(await faultsIn(`${IMPORTS}; ${HTTP}${make}\n${route}`)).toEqual(expected)
})
