import { describe, expect, test, vi } from 'vitest'
import { connect, keepFirst } from '../../dist/widget/index.js'
import {
  EVERY_CAPABILITY,
  fakeStorage,
  openChat,
  resultOf,
  settle,
  textResult,
  withFakeClock,
} from './page.js'

withFakeClock()

const ID = 'toolu_01A09q90qw90lq917835lq9'
const OTHER_ID = 'toolu_01B17x55zt31mm204468aa2'
const FIRST = { filter: '', busy: false }
const withId = (id) => ({
  toolInfo: { id, tool: { name: 'list', inputSchema: { type: 'object' } } },
})

async function show(chatOptions, options = {}, result = resultOf({ runs: [] })) {
  const chat = openChat(chatOptions)
  const widget = connect('list', { state: FIRST, unsaved: ['busy'], ...options })
  const reopened = vi.fn()
  widget.onReopen(reopened)
  await chat.deliver(result)
  return { chat, widget, reopened }
}

async function type({ widget }, filter = 'failed') {
  widget.setState({ filter, busy: true })
  await settle(1000)
}

/** Gives the options of the same chat each time that it is called. */
function hostWithViewState(offer = { maxBytes: 9999 }, viewState = null) {
  const save = ({ state }) => {
    viewState = state
  }
  return () => ({
    capabilities: { ...EVERY_CAPABILITY, viewState: offer },
    context: { viewState },
    answers: { 'ui/set-view-state': save },
  })
}

function chatGpt() {
  const openai = {
    widgetState: null,
    setWidgetState: async (widgetState) => Object.assign(openai, { widgetState }),
  }
  return () => ({ openai })
}

function hostWithStorage(context) {
  const storage = fakeStorage()
  return () => ({ storage, context })
}

test.each([
  ["the host's viewState", hostWithViewState()],
  ["ChatGPT's widget state", chatGpt()],
  ['storage, by the id of the call', hostWithStorage(withId(ID))],
  ["storage, by VS Code's id of the call", hostWithStorage({ toolCall: { toolCallId: ID } })],
])('state comes back through %s, but for its unsaved keys', async (_, sameChat) => {
  await type(await show(sameChat()))
  const { widget, reopened } = await show(sameChat())
  expect(widget.get().state).toEqual({ filter: 'failed', busy: false })
  expect(reopened).toHaveBeenCalledOnce()
})

test('ChatGPT gets it as private content, which the model does not see', async () => {
  const { openai } = chatGpt()()
  await type(await show({ openai }))
  expect(openai.widgetState).toEqual({
    modelContent: null,
    imageIds: [],
    privateContent: expect.objectContaining({ state: { filter: 'failed' } }),
  })
})

describe('storage', () => {
  test.each([
    ['another id', withId(ID), withId(OTHER_ID)],
    ['a number as id, which every chat has', withId(3), withId(3)],
    ['a short id', withId('call-1'), withId('call-1')],
    ['no id', {}, {}],
  ])('gives nothing to a call with %s', async (_, context, next) => {
    const storage = fakeStorage()
    await type(await show({ storage, context }))
    expect((await show({ storage, context: next })).widget.get().state).toEqual(FIRST)
  })

  test('tells calls apart by a handle, even a stripped one', async () => {
    const storage = fakeStorage()
    const form = (draftId) => resultOf({ draftId }, `The draftId is ${draftId}.`)
    const options = { handles: keepFirst('draftId'), readOnly: true }
    const chat = { storage, answers: { 'tools/call': () => form(crypto.randomUUID()) } }
    const stripped = (id) => textResult(`The draftId is ${id}.`)
    await type(await show(chat, options, stripped(ID)))
    expect((await show(chat, options, stripped(OTHER_ID))).widget.get().state).toEqual(FIRST)
    expect((await show(chat, options, stripped(ID))).widget.get()).toMatchObject({
      state: { filter: 'failed' },
      data: { draftId: ID },
    })
  })

  test('keeps the latest 50 calls, and gets over a damaged entry', async () => {
    const storage = fakeStorage(new Map([['mcp-app:view-state', '{broken']]))
    for (let call = 0; call < 52; call++) await show({ storage, context: withId(`${ID}${call}`) })
    const calls = Object.keys(JSON.parse(storage.items.get('mcp-app:view-state')))
    expect(calls).toHaveLength(50)
    expect(calls.at(-1)).toContain(`${ID}51`)
  })

  test('that throws leaves the state in memory', async () => {
    const shown = await show({ context: withId(ID) })
    await type(shown)
    expect([shown.widget.get().state.filter, shown.chat.errors]).toEqual(['failed', []])
  })
})

test('a handle that is in no text survives in the saved state', async () => {
  const sameChat = hostWithViewState()
  async function draftId() {
    const chat = sameChat()
    chat.answers['tools/call'] = () => resultOf({ draftId: crypto.randomUUID() })
    const { widget } = await show(
      chat,
      { handles: keepFirst('draftId'), readOnly: true },
      textResult('A form.'),
    )
    return widget.get().data.draftId
  }
  expect(await draftId()).toBe(await draftId())
})

describe('versions', () => {
  test.each([
    ['is dropped', undefined, ''],
    ['is migrated', (old, version) => ({ filter: `${old.filter} ${version}` }), 'failed 1'],
  ])('earlier state %s', async (_, migrate, filter) => {
    const sameChat = hostWithViewState()
    await type(await show(sameChat()))
    expect((await show(sameChat(), { version: 2, migrate })).widget.get().state.filter).toBe(filter)
  })

  test('later state is neither read nor overwritten', async () => {
    const sameChat = hostWithViewState()
    await type(await show(sameChat(), { version: 2 }))
    const older = await show(sameChat())
    expect(older.widget.get().state).toEqual(FIRST)
    await type(older, 'other')
    expect(sameChat().context.viewState).toMatchObject({ version: 2, state: { filter: 'failed' } })
  })
})

test('onReopen rests only where the host proves a first showing', async () => {
  const sameChat = hostWithViewState()
  const runs = async (chat) => (await show(chat)).reopened.mock.calls.length
  expect([await runs(sameChat()), await runs(sameChat()), await runs({})]).toEqual([0, 1, 1])
})

test('state is saved before a call goes out', async () => {
  const { chat, widget } = await show(hostWithViewState()())
  widget.setState({ filter: 'failed' })
  void widget.call('order')
  await settle()
  expect(chat.sent.slice(-2)).toMatchObject([
    { params: { state: { state: { filter: 'failed' } } } },
    { method: 'tools/call' },
  ])
})

test('nothing is sent to a host whose state is read-only', async () => {
  const shown = await show(hostWithViewState({ maxBytes: 9999, readOnly: true })())
  await type(shown)
  expect(shown.chat.paramsOf('ui/set-view-state')).toEqual([])
})

test('state that the host refuses stays in memory, and the console says so', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const answers = { 'ui/set-view-state': () => Promise.reject(new Error('Too large')) }
  const shown = await show({ ...hostWithViewState()(), answers })
  await type(shown)
  expect(shown.widget.get().state.filter).toBe('failed')
  expect(warn).toHaveBeenCalledWith(
    'The state was not saved.',
    expect.objectContaining({ message: 'Too large' }),
  )
})
