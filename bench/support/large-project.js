import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const FILES_PER_FEATURE = 10

/** Features of ten files: a tool behind a shared wrapper, its logic, and a part of the widget. */
export function writeLargeProject(root, fileCount) {
  const write = (name, text) => {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), text)
  }
  const features = Array.from({ length: fileCount / FILES_PER_FEATURE }, (_, index) => `f${index}`)
  const each = (line) => features.map(line).join('\n')
  for (const name of features) {
    for (let step = 0; step < FILES_PER_FEATURE - 2; step++)
      write(`src/${name}/step${step}.ts`, logic(step))
    write(`src/${name}/tool.ts`, tool(name))
    write(
      `ui/${name}.ts`,
      `${filler()}\nexport const ${name} = (data) => { document.title = String(data.total) }`,
    )
  }
  write('package.json', '{ "type": "module" }')
  write('vite.config.ts', `export default { build: { rollupOptions: { input: 'ui/app.html' } } }`)
  write('ui/app.html', '<!doctype html><script type="module" src="./main.ts"></script>')
  write(
    'ui/main.ts',
    `import { App } from '@modelcontextprotocol/ext-apps'
    ${each((name) => `import { ${name} } from './${name}.js'`)}
    const app = new App({ name: 'bench', version: '1' })
    app.ontoolresult = ({ structuredContent }) => { ${each((name) => `${name}(structuredContent)`)} }
    app.connect()`,
  )
  write(
    'src/add-tool.ts',
    `import { registerAppTool } from '@modelcontextprotocol/ext-apps/server'
    export function addTool(server, { name, uri, run }) {
      registerAppTool(server, name, { _meta: { ui: { resourceUri: uri } } }, run)
    }`,
  )
  write(
    'src/server.ts',
    `import { readFileSync } from 'node:fs'
    import { McpServer } from '@modelcontextprotocol/server'
    ${each((name) => `import { register as ${name} } from './${name}/tool.js'`)}
    const server = new McpServer({ name: 'bench', version: '1' })
    const mimeType = 'text/html;profile=mcp-app'
    server.registerResource('app', 'ui://app', { mimeType }, () => ({
      contents: [{ uri: 'ui://app', mimeType, text: readFileSync('dist/ui/app.html', 'utf8') }],
    }))
    ${each((name) => `${name}(server)`)}`,
  )
  return features.length
}

/** Every tool links to a missing resource, so that a run shows that it followed them all. */
function tool(name) {
  return `import { addTool } from '../add-tool.js'
    import { compute } from './step${FILES_PER_FEATURE - 3}.js'
    export function register(server) {
      const run = async (input) => ({
        content: [{ type: 'text', text: \`The total is \${compute(input)}.\` }],
        structuredContent: { total: compute(input) },
      })
      addTool(server, { name: '${name}', uri: 'ui://missing/${name}', run })
    }`
}

function logic(step) {
  const before =
    step === 0
      ? 'const before = Number'
      : `import { compute as before } from './step${step - 1}.js'`
  return `${before}\n${filler()}\nexport const compute = (input) => before(input) + sum0(input.rows)`
}

/** About 60 lines of ordinary code. */
function filler() {
  const sum = (
    index,
  ) => `export function sum${index}(rows: { amount: number; open: boolean }[]): number {
    let total = 0
    for (const row of rows) {
      if (row.open && row.amount > ${index}) total += row.amount
    }
    return total
  }`
  return Array.from({ length: 8 }, (_, index) => sum(index)).join('\n')
}
