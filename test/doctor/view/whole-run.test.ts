import { expect, test } from 'vitest'
import { brief, checkPage, checkSource, MIME, PAGE } from '../support.js'

/** A server that holds its page in a template string, which starts on line 4. */
function server(page) {
  return `import { McpServer } from '@modelcontextprotocol/server'
import { registerAppResource, registerAppTool } from '@modelcontextprotocol/ext-apps/server'
const uri = 'ui://sample/view.html'
const html = \`${page}\`
const server = new McpServer({ name: 'sample', version: '1.0.0' })
const annotations = { readOnlyHint: true, destructiveHint: false, openWorldHint: false }
registerAppTool(server, 'show', { description: 'Shows it.', annotations, _meta: { ui: { resourceUri: uri } } }, () => ({
  content: [{ type: 'text', text: 'There are 3 open orders.' }],
}))
const _meta = { ui: { csp: { connectDomains: [], resourceDomains: [] }, prefersBorder: true } }
registerAppResource(server, 'view', uri, { _meta }, () => ({ contents: [{ uri, mimeType: '${MIME}', text: html, _meta }] }))`
}

const faultsIn = async (page) =>
  brief(await checkSource({ 'server.ts': server(page) })).filter((line) => !line.startsWith('note'))
const lineOf = (piece) => 3 + PAGE.slice(0, PAGE.indexOf(piece)).split('\n').length

test("a fault in a template string is placed on the server's line", async () => {
  expect(await faultsIn(PAGE)).toEqual([])
  expect(await faultsIn(PAGE.replace('size-changed', 'size-change'))).toEqual([
    `error handshake/unknown-method server.ts:${lineOf('size-changed')}`,
  ])
})

test('an escape that the template consumes is found, even beside a hole', async () => {
  const page = PAGE.replace("'Cancelled'", () => "${process.env.LABEL} + 'Can\\ncelled'")
  expect(await faultsIn(page)).toEqual([
    `error bundle/script-syntax server.ts:${lineOf("'Cancelled'")}`,
  ])
})

test('a hole that may hold a script keeps doctor from calling a page static', async () => {
  expect(
    await faultsIn('<!doctype html><body><script>${process.env.SCRIPT}</script></body>'),
  ).toEqual([])
})

test('a served page is judged too', async () => {
  const page = PAGE.replace('appInfo', 'clientInfo')
  expect(brief(await checkPage(page))).toEqual(['error handshake/initialize-shape'])
})
