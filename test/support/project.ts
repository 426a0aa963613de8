import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { checkout } from './cli.js'
import { type Files, tempFolder, writeFiles } from './temp.js'

const installed = join(checkout, 'node_modules')

/** Stands in for an install: links this checkout, and each package that it has, into `root`. */
export function linkDependencies(root: string, sdkLine = 2) {
  const links = new Map([['create-mcp-app', checkout]])
  for (const name of readdirSync(installed)) {
    if (!name.startsWith('.') && name !== '@modelcontextprotocol') {
      links.set(name, join(installed, name))
    }
  }
  for (const name of sdkLine === 1 ? ['sdk'] : ['server', 'client', 'core', 'node', 'ext-apps']) {
    links.set(`@modelcontextprotocol/${name}`, join(installed, '@modelcontextprotocol', name))
  }
  if (sdkLine === 1) links.set('@modelcontextprotocol/ext-apps', join(installed, 'ext-apps-v1'))
  for (const [name, target] of links) {
    const link = join(root, 'node_modules', name)
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(target, link, 'junction')
  }
}

/** A server module. `body` runs inside its factory, with `server` in scope. */
export function serverSource(body: string, { sdkLine = 2, top = '' } = {}) {
  const sdk = sdkLine === 1 ? 'sdk/server/mcp.js' : 'server'
  return `import { McpServer } from '@modelcontextprotocol/${sdk}'
import { registerAppTool } from '@modelcontextprotocol/ext-apps/server'
import { callerOf, widgetUri } from 'create-mcp-app/server'
import { z } from 'zod'
${top}
export default function createServer() {
  const server = new McpServer({ name: 'sample', version: '1.0.0' })
  ${body}
  return server
}
`
}

export const GREET_TOOL = `registerAppTool(server, 'greet', {
    description: 'Greets someone.',
    inputSchema: z.object({ name: z.string().default('world') }),
    annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    _meta: { ui: { resourceUri: widgetUri('greeting') } },
  }, async ({ name }) => ({
    content: [{ type: 'text', text: 'Hello, ' + name + '!' }],
    structuredContent: { greeting: 'Hello, ' + name + '!' },
  }))`

/** A small working project with the tool `greet` and the widget `greeting`; `files` go on top. */
export function sampleProject(files: Files = {}, { sdkLine = 2, folder = 'sample' } = {}) {
  const root = join(tempFolder(), folder)
  const sdk = sdkLine === 1 ? 'sdk' : 'server'
  writeFiles(root, {
    'package.json': JSON.stringify({
      name: 'sample',
      version: '1.0.0',
      type: 'module',
      dependencies: { 'create-mcp-app': '*', [`@modelcontextprotocol/${sdk}`]: '*' },
    }),
    'src/server.ts': serverSource(GREET_TOOL, { sdkLine }),
    'src/widgets/greeting/index.html': `<!doctype html>
<html lang="en">
  <head><meta charset="utf-8"><title>Greeting</title></head>
  <body><p id="greeting">Waiting</p><script type="module" src="./main.ts"></script></body>
</html>
`,
    'src/widgets/greeting/main.ts': `import { App } from '@modelcontextprotocol/ext-apps'

const app = new App({ name: 'greeting', version: '1.0.0' })
app.ontoolresult = (result) => {
  document.querySelector('#greeting').textContent = result.structuredContent.greeting
}
await app.connect()
`,
    ...files,
  })
  linkDependencies(root, sdkLine)
  return root
}
