import { expect, test } from 'vitest'
import { brief, checkSource } from '../support.js'
import { collect, HEAD, IMPORTS, serve, show } from './support.js'

const SCRIPT = `import { App } from '@modelcontextprotocol/ext-apps'\nnew App({ name: 'a', version: '1' }).connect()\nalert(1)`
const html = (source) => `<!doctype html><script type="module" src="${source}"></script>`
const reading = (path) =>
  HEAD + show() + serve(`readFileSync(join(import.meta.dirname, ${path}), 'utf8')`)

/** Each fixture's widget calls `alert`, which shows that its script was found, and where. */
async function alertsIn(files) {
  return brief((await checkSource(files)).filter(({ rule }) => rule === 'sandbox/dialog'))
}

test.each([
  [
    "a Vite entry in a script's variable",
    'ui/main.ts:3',
    {
      'package.json': `{ "scripts": { "build": "cross-env INPUT=ui/one.html vite build && mv dist/ui/one.html dist/page.html" } }`,
      'vite.config.ts': `import { defineConfig } from 'vite'; export default defineConfig({ build: { rollupOptions: { input: process.env.INPUT } } })`,
      'server.ts': reading(`'dist', 'page.html'`),
      'ui/one.html': html('./main.ts'),
      'ui/main.ts': SCRIPT,
    },
  ],
  [
    'a Vite root in another package',
    'web/src/main.ts:3',
    {
      'web/package.json': '{}',
      'web/vite.config.ts': `export default () => ({ build: { outDir: '../api/dist' } })`,
      'api/server.ts': reading(`'dist/index.html'`),
      'web/index.html': html('/src/main.ts'),
      'web/src/main.ts': SCRIPT,
      'site/index.html': '<script>alert(2)</script>',
    },
  ],
  [
    "the built file's name",
    'apps/chart/main.ts:3',
    {
      'server.ts': reading(`'out/chart.html'`),
      'apps/chart/index.html': html('./main.ts'),
      'apps/chart/main.ts': SCRIPT,
      'apps/other/index.html': '<script>alert(2)</script>',
    },
  ],
  [
    'a template string with a piece from another file',
    'script.ts:2',
    {
      'script.ts': 'export const SCRIPT = `const s = "\\\\n"\nalert(s)`',
      'server.ts': `${HEAD}import { SCRIPT } from './script'\n${show()}${serve('`<!doctype html><script>${SCRIPT}</script>`')}`,
    },
  ],
  [
    'a bundle that the server splices in',
    'web/chart.ts:3',
    {
      'web/chart.ts': SCRIPT,
      'server.ts':
        HEAD +
        show() +
        serve('`<!doctype html><body><script>${readFileSync("dist/chart.js")}</script>`'),
    },
  ],
  [
    'the only script that makes an App',
    'web/start.ts:3',
    {
      'web/start.ts': SCRIPT,
      'server.ts': HEAD + show() + serve('`<!doctype html><script>${await bundle()}</script>`'),
    },
  ],
  [
    'a placeholder that the server fills',
    'view.js:1',
    {
      'shell.html': '<!doctype html><script>/* CODE */</script>',
      'view.js': 'alert(1)',
      'server.ts':
        HEAD +
        show() +
        serve(
          `readFileSync('shell.html', 'utf8').replace('/* CODE */', () => readFileSync('view.js', 'utf8'))`,
        ),
    },
  ],
  [
    'a server in another language',
    'main.ts:3',
    { 'server.py': '', 'page.html': html('main.ts'), 'main.ts': SCRIPT },
  ],
])('finds a widget through %s', async (_, place, files) => {
  expect(await alertsIn(files)).toEqual([`warning sandbox/dialog ${place}`])
})

test('takes neither a stand-in page nor a host for a widget', async () => {
  const { views } = await collect({
    'server.ts':
      HEAD +
      show() +
      serve(`found() ? readFileSync('dist/gone.html', 'utf8') : '<p>Not built</p>'`),
    'host.html': `<script>frame.contentWindow.postMessage({ method: 'ui/initialize' })</script>`,
  })
  expect(views).toEqual([])
})

test("knows our own projects' widget folders, settings and options", async () => {
  const link = (tool, name) =>
    `registerAppTool(server, '${tool}', { _meta: { ui: { resourceUri: widgetUri('${name}') } } }, run)`
  const findings = await checkSource({
    'package.json': `{ "devDependencies": { "create-mcp-app": "*" } }`,
    'vite.config.ts': `import { mcpApp } from 'create-mcp-app/vite'
      export default { plugins: [mcpApp({ widgets: 'ui', entries: { old: { html: 'old.html', uri: 'ui://old' } } })] }`,
    'src/server.ts': `${IMPORTS}; import { widgetUri } from 'create-mcp-app/server'
      export default () => { const server = new McpServer({})
      ${link('a', 'chart')}\n${link('b', 'old')}\n${link('c', 'chrat')}\nreturn server }`,
    'ui/chart/index.html': html('../../main.ts'),
    'ui/chart/widget.config.ts': `export default {\n csp: { connectDomains: ['a b'] } }`,
    'old.html': html('main.ts'),
    'main.ts': SCRIPT,
  })
  expect(
    brief(findings.filter(({ rule }) => /^(link\/missing|csp)/.test(rule)))
      .map((line) => line.split(' ').slice(1).join(' '))
      .sort(),
  ).toEqual([
    'csp/invalid-origin ui/chart/widget.config.ts:2',
    'link/missing-resource src/server.ts:5',
  ])
})
