import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { mcpApp } from '../support/cli.js'
import { connectClient } from '../support/clients.js'
import { devForTest, startDev } from '../support/dev.js'
import { sampleProject, serverSource } from '../support/project.js'
import { reservePort } from '../support/reserve-port.js'
import { writeFiles } from '../support/temp.js'
import { isRunning, listeningClient, textOf, tool, toolNames } from './support.js'

let root
let dev
let keyboard
let versions = 0

/** Shortcuts are read only from a terminal. */
const AS_TERMINAL =
  'process.stdin.isTTY = process.stdout.isTTY = true; delete process.env.NODE_OPTIONS'

beforeAll(async () => {
  root = sampleProject()
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(AS_TERMINAL)}` }
  const cli = (...args) => {
    const child = mcpApp(...args)
    keyboard = child.stdin
    return child
  }
  dev = await startDev(root, { args: ['--no-hmr'], env, cli })
})
afterAll(() => dev.stop())

const save = (source) => writeFiles(root, { 'src/server.ts': source })

/** Saves a working server, and waits until it answers. Gives what is printed from then on. */
async function saveGood(client, body = '', top = '') {
  const name = `version_${++versions}`
  const start = dev.output().length
  save(serverSource(tool(name) + body, { top }))
  await expect.poll(() => toolNames(client)).toContain(name)
  return { name, output: () => dev.output().slice(start) }
}

// `top` is line 5 of the file, and the body starts on line 8.
test.for([
  [
    'a syntax error',
    { top: 'const = 1' },
    /src\/server\.ts:5:7\n[\s\S]*5 \| const = 1\n +\| {7}\^/,
  ],
  [
    'a throw at import',
    { top: 'type Gone = 1; throw new RangeError("no key")' },
    /RangeError: no key\n +src\/server\.ts:5:22\n/,
  ],
  ['process.exit', { top: 'process.exit(3)' }, /process\.exit\(3\)\.\n +src\/server\.ts:5:9\n/],
  ['a lost rejection', { top: 'Promise.reject(new Error("lost"))' }, /lost\n +src\/server\.ts:5:/],
  ['a missing file', { top: 'import "./gone.js"' }, /Cannot find .*gone.*\n +src\/server\.ts:5:/],
  ['a missing package', { top: 'import "not-here"' }, /Cannot find "not-here"\. Install it/],
  ['a factory that throws', { body: 'null.x' }, /TypeError: .*\n +src\/server\.ts:8:/],
  [
    'a call of what an import lacks',
    {
      top: 'import { sep } from "node:path"; import os from "node:os"',
      body: 'try { sep() } catch (cause) { try { os.nope() } catch ({ message }) { throw new Error(message, { cause }) } }',
    },
    /error nope is not a function\n +Caused by: sep is not a function\n/,
  ],
  ['a factory that gives no server', { body: 'return {}' }, /returns a new McpServer/],
  [
    'a schema that JSON cannot describe',
    {
      body: 'server.registerTool("t", { inputSchema: z.object({ n: z.map(z.any(), z.any()) }) }, () => ({}))',
    },
    /The tools cannot be listed: .*JSON Schema/,
  ],
])('after %s the last good version answers, and the error names its place', async (row) => {
  const [, { top = '', body = '' }, message] = row
  const client = await connectClient('line 1', dev.mcpUrl)
  const good = await saveGood(client)

  save(serverSource(body, { top }))

  await expect.poll(good.output).toMatch(message)
  expect(await textOf(client, good.name)).toBe(good.name)
})

test('a module that loops for ever at import blocks neither calls nor the next save', async () => {
  const client = await connectClient('line 2, 2026', dev.mcpUrl)
  const good = await saveGood(client)
  const looping = (mark) =>
    `import { writeSync } from 'node:fs'\nwriteSync(1, '${mark}\\n')\nwhile (true) {}`

  save(looping('first loop'))
  await expect.poll(good.output).toContain('first loop')
  expect(await textOf(client, good.name)).toBe(good.name)

  const mended = await saveGood(client)
  expect(mended.output()).not.toContain('error')
})

test('creating the file that an import lacked mends the server', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const good = await saveGood(client)
  save(serverSource(tool('late', 'word'), { top: 'import { word } from "./late.js"' }))
  await expect.poll(good.output).toContain('Cannot find')

  writeFiles(root, { 'src/late.ts': 'export const word: string = "here"' })

  await expect.poll(() => textOf(client, 'late')).toBe('here')
})

test('a tool that throws or exits is reported at its line, and the server goes on', async () => {
  const client = await connectClient('line 2, 2025', dev.mcpUrl)
  const top = 'const fail = () => { throw new Error("out of stock") }'
  const good = await saveGood(
    client,
    tool('throws', 'fail()') + tool('exits', 'process.exit(1)'),
    top,
  )

  expect(await textOf(client, 'throws')).toBe('out of stock')
  await expect.poll(good.output).toMatch(/out of stock\n +src\/server\.ts:5:28\n/)
  expect(await textOf(client, 'exits')).toBe('The server called process.exit(1).')
  expect(await textOf(client, good.name)).toBe(good.name)
})

test('a call in flight finishes on its own version, and a cancelled one is told', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const top = `import { existsSync } from 'node:fs'
async function waitFor(file, { mcpReq }) {
  console.log('waiting for', file)
  mcpReq.signal.addEventListener('abort', () => console.log('gave up on', file))
  while (!existsSync(file) && !mcpReq.signal.aborted) await new Promise((r) => setTimeout(r, 20))
  return 'finished'
}`
  const body =
    tool('slow', 'await waitFor("go", context)') + tool('never', 'await waitFor("never", context)')
  const { output } = await saveGood(client, body, top)
  const cancel = new AbortController()
  const slow = textOf(client, 'slow')
  const never = client.callTool({ name: 'never' }, undefined, { signal: cancel.signal })
  await expect.poll(() => output().match(/waiting for/g)).toHaveLength(2)

  await saveGood(client)
  await saveGood(client)
  cancel.abort()
  await expect(never).rejects.toThrow()
  await expect.poll(output).toContain('gave up on never')
  writeFiles(root, { go: '' })

  expect(await slow).toBe('finished')
})

test('an old version leaves no timer, global, port or process behind', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const counted = tool('loads', 'globalThis.loads')
  for (let save = 0; save < 3; save++) {
    await saveGood(client, counted, 'globalThis.loads = (globalThis.loads ?? 0) + 1')
    expect(await textOf(client, 'loads')).toBe('1')
  }

  const spawning = `import { spawn } from 'node:child_process'
const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'])`
  await saveGood(client, tool('pid', 'child.pid'), spawning)
  const pid = Number(await textOf(client, 'pid'))

  const listening = (port) =>
    `import { createServer as net } from 'node:net'\nconst own = net().listen(${port})`
  await saveGood(client, tool('port', 'own.address().port'), listening(0))
  await expect.poll(() => isRunning(pid)).toBe(false)
  await saveGood(client, '', listening(await textOf(client, 'port')))

  const { output } = await saveGood(client, '', 'setInterval(() => console.log("tick"), 5).unref()')
  await expect.poll(output).toContain('tick')
  await saveGood(client)
  const ticksInAWhile = async () => {
    const before = output().length
    await delay(200)
    return output().slice(before)
  }
  await expect.poll(ticksInAWhile).toBe('')
})

test('a database with a file lock opens at each save, and calls wait in between', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const top = `import { createRequire } from 'node:module'
const { ClassicLevel } = createRequire(${JSON.stringify(import.meta.url)})('classic-level')
const db = new ClassicLevel('.level')`
  const counting = tool(
    'count',
    `await db.get('n').then(async (n = '') => (await db.put('n', n + 'i'), n + 'i'))`,
  )
  let good
  for (const count of ['i', 'ii', 'iii']) {
    good = await saveGood(client, counting + tool('stays'), top)
    expect(await textOf(client, 'count')).toBe(count)
  }

  save(serverSource('const = 1'))
  await expect.poll(good.output).toContain('server error')
  expect(await textOf(client, 'count')).toBe('iiii')

  save(
    serverSource(tool('stays', '"next"'), {
      top: `${top}\nawait new Promise((go) => setTimeout(go, 200))`,
    }),
  )
  for (let text = 'stays'; text !== 'next'; text = await textOf(client, 'stays'))
    expect(text).toBe('stays')
})

test('r starts the server afresh, and claims no restart when the code does not compile', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const top = `import { createRequire } from 'node:module'
const { ClassicLevel } = createRequire(${JSON.stringify(import.meta.url)})('classic-level')
await new ClassicLevel('.restarted').open()
let calls = 0`
  const { output } = await saveGood(client, tool('calls', '++calls'), top)
  expect(await textOf(client, 'calls')).toBe('1')

  keyboard.write('r\n')
  await expect.poll(output).toMatch(/ restart\n/)
  expect(await textOf(client, 'calls')).toBe('1')

  save('const = 1')
  await expect.poll(output).toContain('server error')
  keyboard.write('r\n')
  await expect.poll(output).toContain('its last good version still answers')
  expect(output().match(/ restart\n/g)).toHaveLength(1)
  expect(await textOf(client, 'calls')).toBe('2')
})

test('a script that is not UTF-8 is named', async () => {
  const { output } = await saveGood(await connectClient('line 1', dev.mcpUrl))
  writeFileSync(join(root, 'src/menu.js'), 'export default "Café"', 'latin1')
  save(serverSource('', { top: 'import "./menu.js"' }))
  await expect.poll(output).toContain('menu.js is not UTF-8')
})

test('a lock file that the last version removes as it exits does not stop the next', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  await saveGood(client)
  const top = `import { rmSync, writeFileSync } from 'node:fs'
writeFileSync('.app.lock', '', { flag: 'wx' })
process.on('exit', () => rmSync('.app.lock'))`
  await saveGood(client, '', top)
  expect((await saveGood(client, '', top)).output()).not.toContain('error')
})

test('a grandchild that listens is there after each save, and the one before it is gone', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const port = await reservePort()
  writeFiles(root, {
    'child.cjs': "require('node:child_process').fork('grandchild.cjs')",
    'grandchild.cjs': `require('node:http').createServer((_, r) => r.setHeader('connection', 'close').end(String(process.pid))).listen(${port}, '127.0.0.1')`,
  })
  const top = "import { spawn } from 'node:child_process'\nspawn(process.execPath, ['child.cjs'])"
  const listener = () =>
    fetch(`http://127.0.0.1:${port}`).then(
      (response) => response.text(),
      () => undefined,
    )
  const pids = new Set()
  for (let save = 0; save < 3; save++) {
    await saveGood(client, '', top)
    await expect.poll(listener).toBeDefined()
    pids.add(await listener())
  }
  expect(pids.size).toBe(3)
  await saveGood(client)
  expect(await listener()).toBeUndefined()
})

test('an endless loop in a handler is named, and the next save ends it', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  // It blocks the thread as a loop does, and costs no CPU.
  const block = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)'
  const good = await saveGood(client, tool('spin', block))
  const call = textOf(client, 'spin').catch(({ message }) => message)
  await expect.poll(good.output).toContain('answered nothing for 5 s, in a call of spin')
  await saveGood(client)
  expect(await call).toContain('was stuck, and has been replaced')
})

test('versions that leave nothing behind take turns on the same threads', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const threads = new Set()
  for (let save = 0; save < 8; save++) {
    await saveGood(client, tool('id', 'threadId'), 'import { threadId } from "node:worker_threads"')
    threads.add(await textOf(client, 'id'))
  }
  expect(threads.size).toBeLessThan(8)
})

test('a widget that does not build shows its error with a code frame, until it is mended', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const html = async () =>
    (await client.readResource({ uri: 'ui://widgets/greeting/dev.html' })).contents[0].text

  writeFiles(root, { 'src/widgets/greeting/main.ts': 'const broken = <b>(' })
  await expect.poll(dev.output).toMatch(/greeting error .*\n +src\/widgets\/greeting\/main\.ts:1:/)
  expect(await html()).toContain('const broken = &lt;b>(')

  writeFiles(root, { 'src/widgets/greeting/main.ts': 'document.title = "mended"' })
  await expect.poll(html).toContain('mended')
})

test('an import that hosts block is named once, however often the widget is built', async () => {
  const client = await connectClient('line 1', dev.mcpUrl)
  const html = async () =>
    (await client.readResource({ uri: 'ui://widgets/greeting/dev.html' })).contents[0].text
  for (const title of ['first save', 'second save']) {
    writeFiles(root, {
      'src/widgets/greeting/work.ts': 'postMessage(1)',
      'src/widgets/greeting/main.ts': `import Work from './work?worker'\nnew Work()\ndocument.title = '${title}'`,
    })
    await expect.poll(html).toContain(title)
  }
  await expect
    .poll(() => dev.output().match(/main\.ts:1:18: \.\/work\?worker is a/g))
    .toHaveLength(1)
})

test('clients can connect to a project that starts out broken, and hear when it is mended', async () => {
  const broken = sampleProject()
  rmSync(join(broken, 'src/server.ts'))
  const { mcpUrl, output } = await devForTest(broken)
  const { client, heard } = await listeningClient('line 2, 2026', mcpUrl)
  await expect.poll(output).toContain('src/server.ts does not exist')
  expect(await toolNames(client)).toEqual([])
  await expect(textOf(client, 'first')).rejects.toThrow('The server is not running')

  writeFiles(broken, { 'src/server.ts': serverSource(tool('first')) })

  await expect.poll(() => heard.tools.at(-1)).toEqual(['first', 'mcp_app_dev_relay'])
})
