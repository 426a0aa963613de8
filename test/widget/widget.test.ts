import { App } from '@modelcontextprotocol/ext-apps'
import { App as AppV1 } from 'ext-apps-v1'
import { describe, expect, test, vi } from 'vitest'
import {
  connect,
  download,
  keepFirst,
  openLink,
  poll,
  readResource,
  sendMessage,
  setDisplayMode,
  textOf,
} from '../../dist/widget/index.js'
import { EVERY_CAPABILITY, openChat, resultOf, settle, textResult, withFakeClock } from './page.js'

withFakeClock()

const RUNS = { runs: [{ id: 'a' }] }
const info = { name: 'view', version: '1' }
const toolInfo = (tool) => ({
  toolInfo: { tool: { name: 'list', inputSchema: { type: 'object' }, ...tool } },
})
const READ_ONLY = toolInfo({ annotations: { readOnlyHint: true } })
const fails = (code, message) => () => Promise.reject({ code, message })
const PROXY_PAGE = '<html><body><h1>504 Gateway Time-out</h1></body></html>'

async function outcomeOf(promise, ms = 40) {
  const outcome = promise.catch((error) => error)
  await settle(ms)
  return outcome
}

describe.each([
  ['its own bridge', () => undefined],
  ['the App of ext-apps 2', () => new App(info)],
  ['the App of ext-apps 1', () => new AppV1(info)],
])('on %s', (_, makeApp) => {
  const open = (options = {}) => connect('list', { app: makeApp(), ...options })

  test('it goes from loading to ready, and a late subscriber misses nothing', async () => {
    const chat = openChat({ context: { locale: 'de-DE' } })
    const widget = open({ loading: 'Loading runs…' })
    await settle()
    chat.notify('tool-input-partial', { arguments: { status: 'fa' } })
    await settle()
    expect(widget.get()).toMatchObject({
      status: 'loading',
      input: { status: 'fa' },
      notice: { tone: 'busy', text: 'Loading runs…' },
    })

    await chat.deliver(resultOf(RUNS), { status: 'failed' })
    const late = vi.fn()
    widget.subscribe(late)
    expect(late.mock.calls).toMatchObject([
      [
        {
          status: 'ready',
          data: RUNS,
          input: { status: 'failed' },
          host: { locale: 'de-DE' },
          can: { call: true },
        },
      ],
    ])
    expect(widget.get().notice).toBeUndefined()
  })

  test.each([
    ['tool-result', { ...textResult('No such flow.'), isError: true }, 'error', 'No such flow.'],
    ['tool-cancelled', {}, 'cancelled', 'The request was cancelled.'],
  ])('%s can end it with no data', async (name, params, status, text) => {
    const chat = openChat()
    const widget = open()
    await settle()
    chat.notify(name, params)
    chat.notify('tool-result', { content: [] })
    await settle()
    expect(widget.get()).toMatchObject({ status, notice: { text } })
  })

  test.each([
    ['before', 0],
    ['after', 10],
  ])('an echo %s the answer leaves the data alone, though it has the same shape', async (_, ms) => {
    const echo = resultOf({ runs: [] })
    const send = (args) => {
      chat.notify('tool-input', { arguments: args })
      chat.notify('tool-result', echo)
    }
    const answer = ({ arguments: args }) => {
      ms ? setTimeout(send, ms, args) : send(args)
      return echo
    }
    const chat = openChat({ answers: { 'tools/call': answer } })
    const widget = open()
    await chat.deliver(resultOf(RUNS), { status: 'failed' })
    expect(await outcomeOf(widget.call('search', { text: 'x' }))).toEqual({ runs: [] })
    expect(widget.get()).toMatchObject({ data: RUNS, input: { status: 'failed' } })
  })

  test('stripped data is fetched again with the same arguments', async () => {
    const chat = openChat({ context: READ_ONLY, answers: { 'tools/call': () => resultOf(RUNS) } })
    const widget = open()
    const statuses = new Set()
    widget.subscribe(({ status }) => statuses.add(status))
    await chat.deliver(textResult('One run.'), { status: 'failed' })
    expect(widget.get().data).toEqual(RUNS)
    expect([...statuses]).toEqual(['loading', 'ready'])
    expect(chat.paramsOf('tools/call')).toMatchObject([
      { name: 'list', arguments: { status: 'failed' } },
    ])
  })

  test.each([
    ['refused', 'Too many.', () => ({ ...textResult('Too many.'), isError: true })],
    ['refused', 'The request was not accepted.', fails(-32602, 'Not in this mode')],
    [
      'unavailable',
      'This chat does not let widgets call tools.',
      fails(-32601, 'Method not found'),
    ],
    ['unanswered', /^No answer came/, fails(-32603, PROXY_PAGE)],
    ['unanswered', /^No answer came/, () => ({ ...textResult(PROXY_PAGE), isError: true })],
    [
      'unanswered',
      /^No answer came/,
      fails(-32602, 'Structured content does not match the schema'),
    ],
    ['unanswered', /^No answer came/, () => new Promise(() => {})],
  ])('a failed call is %s: %s', async (kind, message, answer) => {
    openChat({ answers: { 'tools/call': answer } })
    const error = await outcomeOf(open().call('order'), 61_000)
    expect(error).toMatchObject({ name: 'WidgetError', kind, cause: expect.anything() })
    expect(error.message).toMatch(message)
  })

  test('the answers of the host count', async () => {
    const answers = {
      'ui/open-link': () => ({ isError: true }),
      'ui/request-display-mode': ({ mode }) => ({ mode }),
      'resources/read': ({ uri }) => ({ contents: [{ uri, text: 'Notes' }] }),
    }
    openChat({ context: { availableDisplayModes: ['inline', 'fullscreen', 'pip'] }, answers })
    const widget = open({ displayModes: ['inline', 'fullscreen'] })
    expect(await outcomeOf(openLink(widget, 'https://example.com'))).toMatchObject({
      kind: 'refused',
    })
    expect(await outcomeOf(readResource(widget, 'notes://1'))).toEqual([
      { uri: 'notes://1', text: 'Notes' },
    ])
    await outcomeOf(setDisplayMode(widget, 'fullscreen'))
    expect(widget.get()).toMatchObject({
      host: { displayMode: 'fullscreen' },
      can: { fullscreen: true, pip: makeApp() !== undefined },
    })
  })

  test('a second connect, as in a hot update, ends the first', async () => {
    const chat = openChat()
    const app = makeApp()
    const old = connect('list', { app })
    await settle()
    const next = connect('list', { app })
    await chat.deliver(resultOf(RUNS))
    chat.post({ jsonrpc: '2.0', id: 'ping', method: 'ping' })
    await settle()
    expect([old.signal.aborted, old.get().status, next.get().status]).toEqual([
      true,
      'loading',
      'ready',
    ])
    expect(chat.sent.filter(({ id }) => id === 'ping')).toHaveLength(1)
  })

  test('a teardown sends what is waiting before it is answered, and stops polls', async () => {
    const chat = openChat()
    const widget = open()
    await chat.deliver(resultOf(RUNS))
    const task = vi.fn()
    poll(widget, task, 1000)
    widget.tellModel('Last words')
    chat.post({ jsonrpc: '2.0', id: 'bye', method: 'ui/resource-teardown', params: {} })
    await settle(5000)
    expect(chat.sent.slice(-2)).toMatchObject([
      { method: 'ui/update-model-context' },
      { id: 'bye', result: {} },
    ])
    expect(task).not.toHaveBeenCalled()
  })
})

describe('later results', () => {
  test('an empty, repeated, failed or unrelated one changes nothing', async () => {
    const chat = openChat()
    const widget = connect('list')
    await chat.deliver(resultOf(RUNS))
    widget.setData({ runs: [] })
    const before = widget.get()
    for (const result of [
      {},
      resultOf({}),
      resultOf(RUNS),
      resultOf({ other: 1 }),
      { ...textResult('No'), isError: true },
    ])
      chat.notify('tool-result', result)
    chat.notify('tool-cancelled', {})
    await settle()
    expect(widget.get()).toBe(before)
  })

  test('a new call in the same frame brings its data, and takes no state over', async () => {
    const chat = openChat()
    const widget = connect('list', { state: { filter: '' } })
    await chat.deliver(resultOf(RUNS))
    widget.setState({ filter: 'a' })
    await chat.deliver(resultOf({ runs: [] }), { status: 'running' })
    expect(widget.get()).toMatchObject({
      data: { runs: [] },
      input: { status: 'running' },
      state: { filter: '' },
    })
  })

  test('a new handle marks a new call, though its arguments are those of a refresh', async () => {
    const chat = openChat({ answers: { 'tools/call': () => resultOf({ draftId: 'refreshed' }) } })
    const widget = connect('list', { state: { qty: 0 }, handles: keepFirst('draftId') })
    await chat.deliver(resultOf({ draftId: 'first' }))
    widget.setState({ qty: 2 })
    expect(await outcomeOf(widget.refresh())).toBeUndefined()
    await chat.deliver(resultOf({ draftId: 'second' }))
    expect(widget.get()).toMatchObject({ data: { draftId: 'second' }, state: { qty: 0 } })
  })

  test('the real result is not taken for the echo of the same call', async () => {
    const chat = openChat({ answers: { 'tools/call': () => resultOf(RUNS) } })
    const widget = connect('list')
    await outcomeOf(widget.call('list'))
    await chat.deliver(resultOf(RUNS))
    expect(widget.get().data).toEqual(RUNS)
  })

  test('the echo of a call made straight on the app is known too', async () => {
    const chat = openChat({ answers: { 'tools/call': () => resultOf({ runs: [] }) } })
    const widget = connect('list')
    await chat.deliver(resultOf(RUNS))
    await outcomeOf(widget.app.callServerTool({ name: 'search' }))
    await chat.deliver(resultOf({ runs: [] }))
    expect(widget.get().data).toEqual(RUNS)
  })
})

describe('a stripped result', () => {
  test.each([
    ['nothing says that the tool is read-only', {}, {}, 0],
    ['the widget says so', {}, { readOnly: true }, 1],
    [
      'the host says otherwise',
      toolInfo({ annotations: { readOnlyHint: false } }),
      { readOnly: true },
      0,
    ],
    ['the widget forbids it', READ_ONLY, { readOnly: false }, 0],
    ['another tool opened the widget', toolInfo({ name: 'other' }), { readOnly: true }, 0],
  ])('where %s', async (_, context, options, calls) => {
    const chat = openChat({ context, answers: { 'tools/call': () => resultOf(RUNS) } })
    const widget = connect('list', options)
    await chat.deliver(textResult('One run.'))
    expect(chat.paramsOf('tools/call')).toHaveLength(calls)
    expect(widget.get()).toMatchObject(
      calls
        ? { data: RUNS }
        : {
            status: 'error',
            result: textResult('One run.'),
            notice: { text: 'This chat did not give the widget its data.' },
          },
    )
  })

  test.each([
    [RUNS, 0],
    [{ summary: 'One run' }, 1],
  ])('with %j as its text takes %i calls', async (json, calls) => {
    const context = toolInfo({ outputSchema: { type: 'object', required: ['runs'] } })
    const chat = openChat({ context, answers: { 'tools/call': () => resultOf(RUNS) } })
    const widget = connect('list', { readOnly: true })
    await chat.deliver(textResult(JSON.stringify(json)))
    expect([widget.get().data, chat.paramsOf('tools/call').length]).toEqual([RUNS, calls])
  })

  test('keeps the handle that the model was given, through a refresh too', async () => {
    let calls = 0
    const words = (id) => `Prices as of call ${calls}.\nThe draftId is ${id}.`
    const form = () => resultOf({ draftId: `new-${++calls}`, calls }, words(`new-${calls}`))
    const chat = openChat({ context: READ_ONLY, answers: { 'tools/call': form } })
    const widget = connect('list', { handles: keepFirst('draftId') })
    await chat.deliver(textResult(words('first')))
    expect(widget.get().data).toEqual({ draftId: 'first', calls: 1 })
    await outcomeOf(widget.refresh())
    expect(widget.get().data).toEqual({ draftId: 'first', calls: 2 })
  })

  test('is all that a widget with `parse` needs', async () => {
    const chat = openChat()
    const widget = connect('list', { parse: textOf })
    await chat.deliver(textResult('One run.'))
    expect(widget.get().data).toBe('One run.')
  })
})

describe('model context', () => {
  const told = (chat) => chat.paramsOf('ui/update-model-context')

  test('a burst is one update, and the same text is not sent twice', async () => {
    const chat = openChat()
    const widget = connect('list')
    for (const text of ['f', 'fa', 'fail']) {
      widget.tellModel(text)
      await settle(100)
    }
    await settle(1000)
    widget.tellModel('fail')
    await settle(1000)
    expect(told(chat)).toEqual([textResult('fail')])
  })

  test('changes that never pause are still sent', async () => {
    const chat = openChat()
    const widget = connect('list')
    for (let step = 0; step < 25; step++) {
      widget.tellModel(`Step ${step}`)
      await settle(100)
    }
    expect(told(chat)).toHaveLength(1)
  })

  test.each([
    [{ text: {} }, [textResult('{"page":2}')]],
    [{ text: {}, structuredContent: {} }, [resultOf({ page: 2 }, '{"page":2}')]],
    [undefined, []],
  ])('data for a host that takes %j', async (updateModelContext, expected) => {
    const chat = openChat({ capabilities: { updateModelContext } })
    connect('list').tellModel({ data: { page: 2 } })
    await settle(1000)
    expect(told(chat)).toEqual(expected)
  })

  test('it goes ahead of a message', async () => {
    const chat = openChat()
    const widget = connect('list')
    await settle()
    widget.tellModel('North is selected.')
    await outcomeOf(sendMessage(widget, 'Why?'))
    expect(chat.sent.slice(-2).map(({ method }) => method)).toEqual([
      'ui/update-model-context',
      'ui/message',
    ])
  })
})

describe('requests', () => {
  test.each([
    [(widget, tool) => widget.call(tool), 'order', 'call tools'],
    [sendMessage, 'Why?', 'post messages'],
    [openLink, 'https://example.com', 'open links'],
    [download, { type: 'resource_link', uri: 'notes://1', name: 'Notes' }, 'save files'],
    [readResource, 'notes://1', 'read resources'],
    [setDisplayMode, 'fullscreen', 'fill the screen'],
  ])(
    'request %# says plainly that the host lacks it, and sends nothing',
    async (request, argument, words) => {
      const chat = openChat({ capabilities: {} })
      const error = await outcomeOf(request(connect('list'), argument))
      expect(error).toMatchObject({
        kind: 'unavailable',
        message: `This chat does not let widgets ${words}.`,
      })
      expect(chat.sent.filter(({ id }) => id !== undefined)).toHaveLength(1)
    },
  )

  test('VS Code takes messages unannounced', async () => {
    openChat({ capabilities: {}, context: { toolCall: { toolCallId: 'a', toolName: 'list' } } })
    expect(await outcomeOf(sendMessage(connect('list'), 'Why?'))).toBeUndefined()
  })

  test('a failed handshake is an error that can be shown', async () => {
    openChat({ answers: { 'ui/initialize': fails(-32603, 'Broken') } })
    const widget = connect('list')
    await settle()
    expect(widget.get()).toMatchObject({
      status: 'error',
      notice: { text: 'The widget could not connect to the chat.' },
    })
  })

  test('a refresh does not undo a change that overtook it', async () => {
    const chat = openChat({
      context: READ_ONLY,
      answers: { 'tools/call': () => resultOf({ runs: ['stale'] }) },
    })
    const widget = connect('list')
    await chat.deliver(resultOf(RUNS))
    const refreshed = widget.refresh()
    await settle(0)
    widget.setData({ runs: ['newer'] })
    await outcomeOf(refreshed)
    expect(widget.get().data).toEqual({ runs: ['newer'] })
  })
})

describe('actions', () => {
  async function ready(answer, capabilities = EVERY_CAPABILITY) {
    const chat = openChat({ capabilities, answers: { 'tools/call': answer } })
    const widget = connect('list')
    await chat.deliver(resultOf(RUNS))
    return { chat, widget }
  }

  test('one runs once at a time, and never for the second click of two', async () => {
    const { chat, widget } = await ready(() => resultOf({}))
    const task = () => widget.call('order').then(() => 'Ordered.')
    const runs = [
      widget.act('a', task, { busy: 'Ordering…' }),
      widget.act('a', task),
      widget.act('b', task, { event: { detail: 2 } }),
    ]
    expect(widget.get()).toMatchObject({
      pending: ['a'],
      notice: { tone: 'busy', text: 'Ordering…' },
    })
    expect(await outcomeOf(Promise.all(runs))).toEqual([true, false, false])
    expect(widget.get()).toMatchObject({
      pending: [],
      notice: { tone: 'success', text: 'Ordered.' },
    })
    expect(chat.paramsOf('tools/call')).toHaveLength(1)
  })

  test.each([
    [fails(-32603, PROXY_PAGE), 'It may exist. A retry is safe.'],
    [() => ({ ...textResult('Too many.'), isError: true }), 'Too many.'],
  ])('a failure becomes the notice', async (answer, text) => {
    const { widget } = await ready(answer)
    await outcomeOf(
      widget.act('a', () => widget.call('order'), { unanswered: 'It may exist. A retry is safe.' }),
    )
    expect(widget.get()).toMatchObject({
      status: 'ready',
      pending: [],
      notice: { tone: 'error', text },
    })
  })

  test('a fault in a task or a subscriber is a page error, and others still hear', async () => {
    const { chat, widget } = await ready(() => resultOf({}))
    await widget.act('a', () => undefined.missing)
    const heard = vi.fn()
    widget.subscribe(({ notice }) => notice.text)
    widget.subscribe(heard)
    widget.setNotice()
    expect(chat.errors).toEqual([expect.any(TypeError), expect.any(TypeError)])
    expect(heard).toHaveBeenCalledTimes(2)
  })

  test('a poll rests in a hidden tab, and its failure lasts until it succeeds', async () => {
    const answer = vi.fn(() => resultOf({})).mockImplementationOnce(fails(-32603, 'Down'))
    const { widget } = await ready(answer)
    poll(widget, () => widget.call('refresh'), 1000)
    await settle(1100)
    document.hidden = true
    await settle(5000)
    expect([answer.mock.calls.length, widget.get().notice.tone]).toEqual([1, 'error'])
    document.hidden = false
    await settle(1000)
    expect([answer.mock.calls.length, widget.get().notice]).toEqual([2, undefined])
  })
})
