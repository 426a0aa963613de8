import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { mcpApp } from '../support/cli.js'
import { startDev } from '../support/dev.js'
import { tempFolder } from '../support/temp.js'
import { notesProject, placeOf } from './notes-project.js'

const root = notesProject()

async function run(args: string[], cwd = root) {
  const { stdout, stderr, exitCode } = await mcpApp(['run', ...args], { cwd })
  return { stdout, stderr, exitCode, json: args.includes('--json') && JSON.parse(stdout) }
}

function edit(path: string, change: (text: string) => string) {
  const before = readFileSync(join(root, path), 'utf8')
  writeFileSync(join(root, path), change(before))
  onTestFinished(() => writeFileSync(join(root, path), before))
}

describe('with dev', () => {
  let dev
  beforeAll(async () => {
    dev = await startDev(root)
  })
  // It leaves its note behind, for the tests below.
  afterAll(() => dev.stop('SIGKILL'))

  test('really calls the tool, takes the steps in order, and reports', async () => {
    const steps = ['--click', 'Save', '--fill', 'Note=Milk', '--click', 'Save']
    const looks = ['--theme', 'dark', '--width', '267', '--screenshot', 'shots/a.png']
    const { json, exitCode } = await run(['notes', ...steps, ...looks, '--json'])
    expect(json).toMatchObject({
      text: 'No notes yet.',
      snapshot: expect.stringContaining('- heading "Notes" [level=1]\n- status: Saved Milk'),
      modelContext: { content: [{ type: 'text', text: 'Saved Milk' }] },
      problems: [],
    })
    expect(json.toolCalls).toEqual([
      { name: 'save', arguments: { note: '' }, error: expect.stringContaining('note') },
      { name: 'save', arguments: { note: 'Milk' } },
    ])
    expect(readFileSync(join(root, 'shots/a.png')).readUInt32BE(16)).toBe(267)
    expect(exitCode).toBe(0)
  })

  test('names the line at which a tool threw', async () => {
    const { json } = await run(['save', '--args', '{"note":"Ink"}', '--json'])
    expect(json.hiddenFromModel).toBe(true)
    expect(json.problems).toEqual([`The tool failed: Out of ink (${placeOf('new RangeError')})`])
  })

  test('names the line that keeps a widget from building', async () => {
    edit('src/widgets/notes/later.ts', () => 'const = 1\n')
    const { json, exitCode } = await run(['notes', '--json'])
    expect(json.problems).toEqual([
      expect.stringMatching(/ \(src\/widgets\/notes\/later.ts:1:7\)$/),
    ])
    expect(exitCode).toBe(1)
  })

  test('does not take the last good server for a broken one', async () => {
    edit('src/server.ts', (text) => `throw new Error('broken')\n${text}`)
    const { json, exitCode } = await run(['news', '--json'])
    expect(json).toMatchObject({ text: '', problems: ['broken (src/server.ts:1:7)'] })
    expect(exitCode).toBe(1)
  })

  test('reaches a named server from anywhere, and counts a failed tool as a problem', async () => {
    const { stdout, exitCode } = await run(['save', '--url', dev.mcpUrl], tempFolder())
    expect(stdout).toMatch(/✗ 1 problem\n {2}The tool failed: .*note/)
    expect(exitCode).toBe(1)
  })
})

test('without dev, shows a saved result, places errors, and stops at a missing target', async () => {
  expect(existsSync(join(root, '.mcp-app/dev.json'))).toBe(true)
  const clicks = ['Save', 'Fail', 'Log', 'Nope', 'Save'].flatMap((name) => ['--click', name])
  const steps = ['--fill', 'Note=Ink', ...clicks]
  const { json, stderr, exitCode } = await run(['notes', '--saved', 'down', ...steps, '--json'])
  expect(json).toMatchObject({
    snapshot: expect.stringContaining('heading "Down"'),
    toolCalls: [{ name: 'save', error: 'Out of ink', thrownAt: placeOf('new RangeError') }],
    console: [{ level: 'log', text: 'hello' }],
    problems: [
      `boom (${placeOf("Error('boom')")})`,
      `TypeError: caught (${placeOf('TypeError')})`,
      `save threw: Out of ink (${placeOf('new RangeError')})`,
    ],
  })
  expect(stderr).toMatch(/--click "Nope": Nothing has that name.*\n[\s\S]* {2}button "Save"\n/)
  expect(exitCode).toBe(2)
})

test('starts a server on stdio, and shows its widget as the named host would', async () => {
  edit('src/widgets/notes/main.ts', (text) =>
    `${text}say(app.getHostVersion().name)\n`.replace("; say('')", ''),
  )
  await mcpApp(['build'], { cwd: root })
  const server = ['--stdio', `node "${join(root, 'dist/server.js')}" --stdio`]
  const { json, exitCode } = await run(
    ['notes', ...server, '--host', 'claude', '--json'],
    tempFolder(),
  )
  expect(json).toMatchObject({ text: 'No notes yet.', problems: [] })
  expect(json.snapshot).toContain('- status: Claude')
  expect(exitCode).toBe(0)
})

test.each([
  [['--args', '[1]'], 'Give a JSON object'],
  [['--fill', 'Note'], 'Label=text'],
  [['--width', 'wide'], 'whole number'],
])('refuses %j', async (args, message) => {
  const { stderr, exitCode } = await run(['notes', ...args])
  expect(stderr).toContain(message)
  expect(exitCode).toBe(2)
})
