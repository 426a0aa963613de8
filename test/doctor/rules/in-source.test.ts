import { expect, test } from 'vitest'
import { brief, checkSource, PAGE, URI } from '../support.js'

const SOUND = {
  config: '{ _meta: { ui: { resourceUri: uri } } }',
  result:
    "{ content: [{ type: 'text', text: `${orders.length} orders` }], structuredContent: { orders } }",
  listing: '{ mimeType: RESOURCE_MIME_TYPE }',
  item: 'uri, mimeType: RESOURCE_MIME_TYPE, text: page',
  beside: '',
}

/** The tool's config is on line 9, its result on 11, the listing on 13 and the read item on 14. */
function server(change) {
  const { config, result, listing, item, beside } = { ...SOUND, ...change }
  return `import { McpServer } from '@modelcontextprotocol/server'
import { RESOURCE_MIME_TYPE } from '@modelcontextprotocol/ext-apps/server'
import { z } from 'zod'
import { load, settings } from 'some-package'
const uri = '${URI}'
const page = ${JSON.stringify(PAGE)}
const csp = { resourceDomains: ['https://cdn.example.com'] }
const server = new McpServer({ name: 'sample', version: '1.0.0' })
server.registerTool('show', ${config}, async () => {
  const orders = await load()
  return ${result}
})
server.registerResource('sample', uri, ${listing}, () => ({
  contents: [{ ${item} }], ${beside}
}))
`
}
const check = async (change) => brief(await checkSource({ 'server.ts': server(change) }))
const says = "content: [{ type: 'text', text: '3 orders' }]"

test.each([
  ['error mime/missing-type', 14, { item: 'uri, text: page' }],
  ['warning mime/listed-type', 13, { listing: "{ mimeType: 'text/html' }" }],
  [
    'error mime/not-html',
    14,
    { item: "uri, mimeType: RESOURCE_MIME_TYPE, text: 'https://example.com'" },
  ],
  ['error mime/not-html', 14, { item: 'uri, mimeType: RESOURCE_MIME_TYPE, html: page' }],
  [
    'error link/missing-resource',
    9,
    { config: "{ _meta: { ui: { resourceUri: 'ui://sample/veiw.html' } } }" },
  ],
  ['error link/uri-scheme', 9, { config: "{ _meta: { ui: { resourceUri: 'app://view' } } }" }],
  ['error link/misplaced-key', 9, { config: '{ _meta: { resourceUri: uri } }' }],
  ['warning link/legacy-key', 9, { config: "{ _meta: { 'ui/resourceUri': uri } }" }],
  ['warning link/unused-resource', 13, { config: '{}' }],
  [
    'error link/result-only',
    11,
    { config: '{}', result: `{ ${says}, _meta: { ui: { resourceUri: uri } } }` },
  ],
  ['warning result/no-text', 11, { result: '{ content: [], structuredContent: { orders } }' }],
  ['warning result/no-text', 11, { result: '{ structuredContent: { orders } }' }],
  [
    'warning result/vague-text',
    11,
    { result: "{ content: [{ type: 'text', text: 'Done' }], structuredContent: { orders } }" },
  ],
  ['error result/invalid-shape', 11, { result: `{ ${says}, structuredContent: [orders] }` }],
  ['error result/invalid-shape', 11, { result: `{ ${says}, structuredContent: 'orders' }` }],
  [
    'error result/schema-mismatch',
    11,
    {
      config: '{ outputSchema: z.object({}), _meta: { ui: { resourceUri: uri } } }',
      result: `{ ${says} }`,
    },
  ],
  ['warning csp/on-tool', 9, { config: '{ _meta: { ui: { resourceUri: uri, csp } } }' }],
  [
    'warning csp/listing-only',
    13,
    { listing: '{ mimeType: RESOURCE_MIME_TYPE, _meta: { ui: { csp } } }' },
  ],
  ['warning csp/listing-only', 14, { beside: '_meta: { ui: { csp } }' }],
  [
    'warning meta/invalid-setting',
    9,
    { config: "{ _meta: { ui: { resourceUri: uri, visibility: 'app' } } }" },
  ],
  ['warning meta/domain', 14, { item: `${SOUND.item}, _meta: { ui: { domain: 'example.com' } }` }],
])('%s on line %d', async (finding, line, change) => {
  expect(await check(change)).toEqual([`${finding} server.ts:${line}`])
})

test.each([
  {},
  { config: '{ _meta: { ui: { resourceUri: settings.uri } } }' },
  { config: '{ ...settings }' },
  { result: 'orders' },
  { result: '{ ...orders, structuredContent: { orders } }' },
  { result: '{ content: orders.map((order) => ({ type: "text", text: order.name })) }' },
  { item: '...settings, uri, text: page' },
  { item: 'uri: settings.uri, mimeType: settings.type, text: page, _meta: settings.meta' },
])('what is sound or unknown is no fault: %j', async (change) => {
  expect(await check(change)).toEqual([])
})
