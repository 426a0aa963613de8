// Generates a project in .demo/ and opens it in dev. Arguments go on to `mcp-app dev`.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'

const checkout = join(import.meta.dirname, '..')
const project = join(checkout, '.demo', 'my-app')
const run = execa({ stdio: 'inherit', reject: false })

// Ctrl-C reaches the child too, and the prompt should come back only once that has ended.
process.on('SIGINT', () => {})

if (existsSync(project)) {
  console.log('Opening .demo/my-app, with your edits. Delete it to start afresh.')
  if (!existsSync(join(project, 'node_modules'))) await run({ cwd: project })`npm install`
} else {
  const created = await run(process.execPath, [
    join(checkout, 'bin/create-mcp-app.js'),
    project,
    '--yes',
  ])
  if (created.failed) process.exit(created.exitCode ?? 1)
}
const mcpApp = join(project, 'node_modules/create-mcp-app/bin/mcp-app.js')
const dev = await run(process.execPath, [mcpApp, 'dev', ...process.argv.slice(2)], { cwd: project })
process.exitCode = dev.exitCode ?? 0
