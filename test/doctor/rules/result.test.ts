import { expect, test } from 'vitest'
import { brief, checkServer, tool } from '../support.js'

const says = (text) => [{ type: 'text', text }]
const content = says('There are 3 open orders.')
const structuredContent = { open: 3 }
const find = (result, definition, options) =>
  checkServer({ tools: [tool({ result, ...definition })] }, options)
const check = async (...input) => brief(await find(...input))

test.each([[undefined], [[]], [says('')], [says(' \n')]])('content of %j', async (content) => {
  expect(await check({ content, structuredContent })).toEqual(['error result/no-text'])
})

test('a tool that only the widget calls needs no text', async () => {
  const helper = tool({
    name: 'refresh',
    _meta: { ui: { visibility: ['app'] } },
    result: { content: [], structuredContent },
  })
  expect(await checkServer({ tools: [tool(), helper] })).toEqual([])
})

test.each(['OK', 'Done.', 'See the widget above.', 'Orders: [object Object]'])(
  '"%s" says nothing of the data',
  async (text) => {
    const findings = await check({ content: says(text), structuredContent })
    expect(findings).toEqual(['warning result/vague-text'])
  },
)

test.each(['3', 'No orders are open.', '注文は三件です'])('"%s" says enough', async (text) => {
  expect(await check({ content: says(text), structuredContent })).toEqual([])
})

test.each([
  { content: 'Three orders', structuredContent },
  { content: ['Three orders'], structuredContent },
  { content: [{ text: 'Three orders' }], structuredContent },
  { content: [{ type: 'json', json: {} }], structuredContent },
  { content: [{ type: 'text', text: { open: 3 } }], structuredContent },
  { content, structuredContent: [1, 2] },
  { content, structuredContent: '{"open":3}' },
  { content, structured_content: structuredContent },
  { content, _meta: { structuredContent } },
  { content: [{ ...content[0], structuredContent }] },
])('%j is no result', async (result) => {
  expect(await check(result)).toEqual(['error result/invalid-shape'])
})

const outputSchema = {
  type: 'object',
  properties: { open: { type: 'number' } },
  required: ['open'],
  additionalProperties: false,
}

test.each([
  [undefined, 'no structuredContent'],
  [{ open: '3' }, 'at /open'],
  [{}, '"open"'],
  [{ open: 3, closed: 1 }, '"closed"'],
])('structuredContent of %j breaks the schema', async (structuredContent, words) => {
  const findings = await find({ content, structuredContent }, { outputSchema })
  expect(brief(findings)).toEqual(['error result/schema-mismatch'])
  expect(findings[0].message).toContain(words)
})

test('a result that fits its schema passes', async () => {
  expect(await check({ content, structuredContent }, { outputSchema })).toEqual([])
})

test('bulk belongs in _meta', async () => {
  const rows = Array.from({ length: 4000 }, (_, id) => ({ id, state: 'open' }))
  const image = Buffer.alloc(9000, 'x').toString('base64')
  const tooLarge = ['warning result/too-large']
  expect(await check({ content, structuredContent: { rows } })).toEqual(tooLarge)
  expect(await check({ content: says(JSON.stringify(rows)) })).toEqual(tooLarge)
  expect(await check({ content, structuredContent: { image } })).toEqual(tooLarge)
  expect(await check({ content, structuredContent, _meta: { rows, image } })).toEqual([])
})

test('a long copy of the data as text is advice', async () => {
  const data = { rows: Array.from({ length: 200 }, (_, id) => ({ id, state: 'open' })) }
  const result = { content: says(JSON.stringify(data, null, 2)), structuredContent: data }
  expect(await check(result)).toEqual(['note result/json-as-text'])
})

test('a failed call counts, unless its arguments were made up', async () => {
  const failure = { isError: true, content: says('No such order') }
  const inputSchema = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] }
  const thrown = () => Promise.reject({ code: -32603, message: 'Boom' })
  expect(await check(failure)).toEqual(['warning result/call-failed'])
  expect(await check(thrown)).toEqual(['warning result/call-failed'])
  expect(await check(failure, { inputSchema })).toEqual([])
})

test('a failure must say that it is one', async () => {
  const result = { content: says('Error: the database is down') }
  expect(await check(result)).toEqual(['warning result/unflagged-error'])
})

test("a host's own limits apply when it is named", async () => {
  const huge = { content, structuredContent: { note: 'word '.repeat(40_000) } }
  const linking = { content: [...content, { type: 'resource_link', uri: 'file:///a', name: 'a' }] }
  const limits = async (result, host) =>
    (await check(result, {}, { hosts: [host] })).filter((line) => line.includes('host/'))
  expect(await limits(huge, 'claude')).toEqual(['error host/result-limit'])
  expect(await limits(huge, 'vscode')).toEqual([])
  expect(await limits(linking, 'claude')).toEqual(['warning host/result-limit'])
})

test('a secret in a result is named, and not repeated', async () => {
  const token = ['ghp', 'a1B2'.repeat(9)].join('_')
  const findings = await find({ content, structuredContent, _meta: { auth: token } })
  expect(brief(findings)).toEqual(['error security/result-secret'])
  expect(JSON.stringify(findings)).not.toContain(token)
  const named = { content, structuredContent: { apiKey: 'c0ffee'.repeat(6) } }
  expect(await check(named)).toEqual(['warning security/result-secret'])
})
