import { describe, expect, test } from 'vitest'
import { PAGE } from '../support.js'
import { faultsIn, HEAD, serve, show } from './support.js'

const page = JSON.stringify(PAGE)
const returning = (data, schema = 'undefined') =>
  `${HEAD}import { z } from 'zod'; registerAppTool(server, 'show', { outputSchema: ${schema}, _meta: { ui: { resourceUri: 'ui://a' } } }, () => ({ content: [{ type: 'text', text: say() }], structuredContent: ${data} }))\n${serve()}`

describe('result/schema-mismatch', () => {
  const found = ['error result/schema-mismatch server.ts:2']
  const ROWS =
    'z.object({ rows: z.array(z.object({ id: z.number() })), note: z.string().optional() })'
  test.each([
    ['a match', '{ rows: [{ id: 1 }] }', []],
    ['a missing field', '{ items: [] }', found],
    ['a wrong type in an item', `{ rows: [{ id: 'one' }] }`, found],
    ['an unknown part', '{ ...load() }', []],
    ['one branch that matches', 'pick() ? { rows: [] } : {}', []],
  ])('%s', async (_, data, expected) => {
    expect(await faultsIn(returning(data, ROWS))).toEqual(expected)
  })
})

test('serialised data is no object', async () => {
  expect(await faultsIn(returning('JSON.stringify({ rows: load() })'))).toEqual([
    'error result/invalid-shape server.ts:2',
  ])
})

test.each([`JSON.stringify(${page})`, `Buffer.from(${page}).toString('base64')`])(
  'an encoded page is no HTML (%#)',
  async (text) => {
    expect(await faultsIn(HEAD + show() + serve(text))).toEqual(['error mime/not-html server.ts:3'])
  },
)

describe('a secret from the environment', () => {
  const inPage = (name) =>
    HEAD + show() + serve(`${page} + '<i hidden>' + process.env.${name} + '</i>'`)
  test.each([
    [
      'in a result',
      returning('{ key: process.env.SHOP_API_KEY }'),
      ['warning security/result-secret server.ts:2'],
    ],
    ['that is only tested', returning('{ live: process.env.SHOP_API_KEY ? 1 : 0 }'), []],
    ['in the page', inPage('SHOP_TOKEN'), ['warning security/widget-secret server.ts:3']],
    ['that is meant for browsers', inPage('PUBLIC_SHOP_TOKEN'), []],
  ])('%s', async (_, server, expected) => {
    expect(await faultsIn(server)).toEqual(expected)
  })
})

describe('bundle/not-inlined', () => {
  const project = (config, build = 'vite build') => ({
    'package.json': JSON.stringify({ scripts: { build } }),
    'vite.config.ts': `import vue from '@vitejs/plugin-vue'; import other from 'other'; export default ${config}`,
    'index.html': '<!doctype html><script type="module" src="./main.ts"></script>',
    'main.ts': `import { App } from '@modelcontextprotocol/ext-apps'; new App({ name: 'a', version: '1' }).connect()`,
    'server.ts':
      HEAD + show() + serve(`readFileSync(join(import.meta.dirname, 'dist/index.html'), 'utf8')`),
  })
  test.each([
    [
      'only a compiler',
      project('{ plugins: [vue()] }'),
      ['warning bundle/not-inlined server.ts:3'],
    ],
    ['another plugin', project('{ plugins: [vue(), other()] }'), []],
    ['a base', project(`{ base: 'https://cdn.example/' }`), []],
    ['a later step', project('{}', 'vite build && node inline.js'), []],
  ])('%s', async (_, files, expected) => {
    expect(await faultsIn(files)).toEqual(expected)
  })
})
