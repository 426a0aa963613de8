import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { Bridge, connect } from '../../dist/widget/index.js'
import { openChat, resultOf, settle, textResult, withFakeClock } from './page.js'

withFakeClock()

const SEED = { seed: 11, numRuns: 150 }
const RESULT = 'ui/notifications/tool-result'
const REAL = resultOf({ runs: ['real'] }, 'The real runs.')
const notification = (method, params) => ({ jsonrpc: '2.0', method, params })

test('messages that are malformed, or not from the host, are ignored', async () => {
  const chat = openChat({ answers: { 'tools/call': () => new Promise(() => {}) } })
  const app = new Bridge({ name: 'view', version: '1' })
  const heard = vi.fn()
  app.ontoolinput = app.ontoolresult = app.ontoolcancelled = app.onhostcontextchanged = heard
  void app.connect()
  await settle()
  app.callServerTool({ name: 'frozen' }).then(heard, heard)
  await settle()
  const before = chat.sent.length
  const { id } = chat.sent.at(-1)

  const genuine = [notification(RESULT, REAL), { jsonrpc: '2.0', id, result: REAL }]
  for (const message of [...genuine, { jsonrpc: '2.0', id: 9, method: 'ping' }])
    for (const stranger of [{}, null, window]) chat.post(message, stranger)
  for (const message of [
    null,
    JSON.stringify(genuine[0]),
    genuine,
    { method: RESULT, params: REAL },
    notification(RESULT, 'text'),
    notification(RESULT, { content: 'text' }),
    notification(RESULT, { content: [null] }),
    notification(RESULT, { content: [], isError: 'yes' }),
    notification('ui/notifications/tool-input', { arguments: [1] }),
    notification('ui/notifications/tool-cancelled', { reason: 7 }),
    notification('ui/notifications/host-context-changed', null),
    notification('constructor', {}),
    { jsonrpc: '2.0', id: {}, method: 'ping' },
    { jsonrpc: '2.0', id },
    { jsonrpc: '2.0', id, result: 'done' },
    { jsonrpc: '2.0', id: [id], result: REAL },
    { jsonrpc: '2.0', id: 99, result: REAL },
  ])
    chat.post(message)
  await settle()
  expect([heard.mock.calls, chat.sent.length, chat.errors]).toEqual([[], before, []])

  for (const message of genuine) chat.post(message)
  await settle()
  expect(heard.mock.calls).toEqual([[REAL], [REAL]])
})

test('an odd value in the context costs only that value', async () => {
  openChat({ context: { theme: 'system', availableDisplayModes: 'all', locale: 'fr' } })
  const widget = connect('list')
  await settle()
  expect(widget.get().host).toEqual({ locale: 'fr' })
})

test('no JSON in a notification makes the widget throw', async () => {
  const names = fc.constantFrom(
    'tool-input',
    'tool-input-partial',
    'tool-result',
    'tool-cancelled',
    'host-context-changed',
  )
  const keys = fc.constantFrom(
    'arguments',
    'content',
    'structuredContent',
    'isError',
    '_meta',
    'toolInfo',
    'styles',
    'safeAreaInsets',
    'availableDisplayModes',
  )
  const messages = fc.array(fc.tuple(names, fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 }))))
  const property = fc.asyncProperty(messages, async (list) => {
    const chat = openChat()
    connect('list', { readOnly: true })
    await settle()
    for (const [name, params] of list) chat.notify(name, params)
    await settle()
    expect(chat.errors).toEqual([])
  })
  await fc.assert(property, SEED)
})

test('in whatever order a host sends things, the widget shows the real data and no other', async () => {
  const STEPS = ['input', 'result', 'result', 'partial', 'empty', 'theme', 'call', 'call', 'fail']
  const delay = fc.integer({ min: 0, max: 30 })
  const scenario = fc.record({
    steps: fc.shuffledSubarray(STEPS, { minLength: STEPS.length }),
    pauses: fc.infiniteStream(delay),
    strips: fc.boolean(),
  })
  const property = fc.asyncProperty(scenario, async ({ steps, pauses, strips }) => {
    const pause = () => pauses.next().value
    const sendResult = (result) =>
      chat.notify('tool-result', strips ? textResult(result.content[0].text) : result)

    async function answer({ name, arguments: args }) {
      const isRealCall = name === 'list' && args.status === 'failed'
      const result = isRealCall ? REAL : resultOf({ runs: [args] }, `Echo ${JSON.stringify(args)}`)
      setTimeout(() => {
        if (name === 'broken') return chat.notify('tool-cancelled', {})
        chat.notify('tool-input', { arguments: args })
        sendResult(result)
      }, pause())
      await new Promise((resolve) => setTimeout(resolve, pause()))
      if (name === 'broken') throw new Error('Down')
      return result
    }

    const chat = openChat({ answers: { 'tools/call': answer } })
    const widget = connect('list', { readOnly: true })
    const seen = []
    widget.subscribe((now) => seen.push(now))
    await settle()
    let calls = 0
    const perform = {
      input: () => chat.notify('tool-input', { arguments: { status: 'failed' } }),
      partial: () => chat.notify('tool-input-partial', { arguments: { status: 'fa' } }),
      result: () => sendResult(REAL),
      empty: () => chat.notify('tool-result', { content: [] }),
      theme: () => chat.notify('host-context-changed', { theme: 'dark' }),
      call: () => widget.call('search', { page: ++calls }),
      fail: () => widget.call('broken').catch(() => {}),
    }
    for (const step of steps) {
      void perform[step]()
      await settle(pause())
    }
    await settle(500)

    expect(widget.get()).toMatchObject({ input: { status: 'failed' }, host: { theme: 'dark' } })
    const fromReady = seen.slice(seen.findIndex(({ status }) => status === 'ready'))
    for (const now of fromReady)
      expect([now.status, now.data]).toEqual(['ready', { runs: ['real'] }])
    expect(seen.map(({ status }) => status)).not.toContain('cancelled')
    expect(chat.paramsOf('tools/call').filter(({ name }) => name === 'list').length).toBeLessThan(2)
    expect(chat.errors).toEqual([])
  })
  await fc.assert(property, SEED)
})
