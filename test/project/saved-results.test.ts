import { expect, test } from 'vitest'
import { readSavedResults, saveResult } from '../../src/project/saved-results.js'
import { tempFolder } from '../support/temp.js'

const result = { content: [{ type: 'text', text: 'Größe' }], structuredContent: { size: 3 } }

test('opens format 1, also with a BOM and CRLF', async () => {
  const stored = JSON.stringify({ format: 1, tool: 'size', arguments: { a: 1 }, result }, null, 2)
  const root = tempFolder({ 'saved-results/size.json': `\uFEFF${stored.replaceAll('\n', '\r\n')}` })
  expect([...(await readSavedResults(root))]).toEqual([
    ['size', { tool: 'size', arguments: { a: 1 }, result }],
  ])
})

test("keeps a tool's name from choosing the folder", async () => {
  const root = tempFolder()
  const saved = { tool: '../a/b', arguments: {}, result }
  expect(await saveResult(root, saved)).toBe('saved-results/..%2Fa%2Fb.json')
  expect((await readSavedResults(root)).get('../a/b')).toEqual(saved)
})

test.each([
  ['{ "tool": ', /saved-results\/x\.json is not a saved result: .*JSON/],
  ['{ "content": [] }', /needs a "tool" name and a "result" object/],
  ['{ "format": 2 }', /saved by a newer create-mcp-app/],
])('refuses %s with the cause', async (text, message) => {
  const root = tempFolder({ 'saved-results/x.json': text })
  await expect(readSavedResults(root)).rejects.toThrow(message)
})
