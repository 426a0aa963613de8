import { expect, test } from 'vitest'
import { brief, checkServer, MIME, PAGE, resource, tool, URI } from '../support.js'

const check = async (options) => brief(await checkServer({ resources: [resource(options)] }))
const base64 = (text) => Buffer.from(text).toString('base64')

test.each([
  'text/html',
  'text/plain',
  'text/html+mcp',
  'text/html+skybridge',
  'text/html; profile=mcp-app',
  'text/html;profile=mcp-app;charset=utf-8',
  'TEXT/HTML;profile=mcp-app',
])('%s, listed and read, is one finding', async (mimeType) => {
  const findings = await check({ item: { mimeType }, listing: { mimeType } })
  expect(findings).toEqual(['error mime/wrong-type'])
})

test('a type that only the listing gets wrong weighs less', async () => {
  expect(await check({ listing: { mimeType: 'text/html' } })).toEqual(['warning mime/listed-type'])
  expect(await check({ listing: { mimeType: undefined } })).toEqual(['note mime/listed-type'])
})

test('names the key that was sent in place of mimeType', async () => {
  const item = { mimeType: undefined, mime_type: MIME }
  const findings = await checkServer({ resources: [resource({ item })] })
  expect(brief(findings)).toEqual(['error mime/missing-type'])
  expect(findings[0].message).toContain('"mime_type"')
})

test.each([
  ['a URL', { text: 'https://example.com/view', mimeType: 'text/uri-list' }],
  ['serialised a second time', { text: JSON.stringify(PAGE) }],
  ['JSON', { text: JSON.stringify({ html: PAGE }) }],
  ['escaped', { text: PAGE.replaceAll('<', '&lt;') }],
  ['still in base64', { text: base64(PAGE) }],
  ['still in base64', { text: undefined, blob: base64(base64(PAGE)) }],
  ['not base64', { text: undefined, blob: PAGE }],
  ['neither text nor blob', { text: undefined, html: PAGE }],
  ['no string', { text: { type: 'Buffer' } }],
  ['an empty page', { text: '' }],
  ['which is not HTML', { text: './dist/view.html' }],
])('says what came in place of the page: %s', async (words, item) => {
  const findings = await checkServer({ resources: [resource({ item })] })
  expect(brief(findings)).toEqual(['error mime/not-html'])
  expect(findings[0].message).toContain(words)
})

test.each([[[]], [{ uri: URI, text: PAGE }]])('contents of %j hold no page', async (contents) => {
  const findings = await checkServer({ resources: [{ ...resource(), contents }] })
  expect(brief(findings)).toEqual(['error mime/not-html'])
})

test('a second item breaks some hosts', async () => {
  const { contents, ...rest } = resource()
  const css = { uri: URI, mimeType: 'text/css', text: 'p {}' }
  const findings = await checkServer({ resources: [{ ...rest, contents: [...contents, css] }] })
  expect(brief(findings)).toEqual(['warning mime/several-items'])
})

test('a page needs its doctype', async () => {
  const html = PAGE.replace('<!doctype html>', '')
  expect(await check({ html })).toEqual(['warning mime/no-doctype'])
})

test('accepts a blob, a byte order mark and a leading comment', async () => {
  expect(await check({ item: { text: undefined, blob: base64(PAGE) } })).toEqual([])
  expect(await check({ html: `\uFEFF<!-- built -->\n${PAGE}` })).toEqual([])
})

test('accepts a twin for ChatGPT, and resources that are no widgets', async () => {
  const other = (uri, mimeType, html) =>
    resource({ uri, html, listing: { mimeType }, item: { mimeType } })
  const findings = await checkServer({
    tools: [tool({ _meta: { ...tool()._meta, 'openai/outputTemplate': 'ui://sample/twin.html' } })],
    resources: [
      resource(),
      other('ui://sample/twin.html', 'text/html+skybridge', '<script>openai.toolOutput</script>'),
      other('ui://sample/style.css', 'text/css', 'p {}'),
      other('docs://manual', 'text/html', '<h1>Manual</h1>'),
    ],
  })
  expect(findings).toEqual([])
})
