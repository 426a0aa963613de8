import { expect, test } from 'vitest'
import { RESULT, sharedBrowser, widget } from './support.js'

const examine = sharedBrowser()

test('a widget that needs every result whole, and answers no teardown', async () => {
  const { findings, messages } = await examine(
    widget({ withoutData: "if (!data) return void (out.textContent = 'No data')", onTeardown: '' }),
  )
  expect(findings).toEqual([
    'warning handshake/unanswered-request',
    'warning host/quirk',
    'warning host/quirk',
  ])
  expect(messages).toMatch(/strips structuredContent.*none of its data.*Claude Desktop/)
  expect(messages).toMatch(/second, empty tool result, the widget shows none of its data/)
})

test('each quirk of calls answers for its own harm, and no tool that writes is called', async () => {
  const { messages, calls } = await examine(
    widget({
      body: '<p id="note"></p><button id="a">Refresh</button>',
      script: `a.onclick = async () => {
          note.textContent = 'Fetching…'
          if (await request('tools/call', { name: 'read' })) note.textContent = ''
          else request('tools/call', { name: 'write' })
        }`,
    }),
  )
  expect(messages).toMatch(/refuses the widget's calls, the widget loads for ever.*Goose/)
  expect(messages).toMatch(/tool-cancelled for a failed call.*none of its data/)
  expect(messages).not.toMatch(/echoes|strips|empty/)
  expect(calls).toEqual(['read'])
})

test('a widget that counts on toolInfo, and takes an echo for its result', async () => {
  const { messages } = await examine(
    widget({
      body: '<button id="a">Count</button>',
      draw: 'out.textContent = host.hostContext.toolInfo.tool.name && (data.orders?.[0].item ?? "")',
      script: "a.onclick = () => request('tools/call', { name: 'read' })",
    }),
    { answer: { content: [], structuredContent: { count: 1 } } },
  )
  expect(messages).toMatch(/sends no toolInfo, the widget (throws|loads for ever|shows none)/)
  expect(messages).toMatch(/echoes the widget's own calls.*none of its data/)
})

test.each([
  ['tool calls', "request('tools/call', { name: 'read' })"],
  ['resource reads', "request('resources/read', { uri: 'ui://orders/more' })"],
])('a widget that waits for ever where the host has no %s', async (what, ask) => {
  const { messages } = await examine(
    widget({
      body: '<p id="note">Fetching…</p>',
      start: `await connect(); if (await ${ask}) note.textContent = ''`,
    }),
    { answer: { ...RESULT, contents: [] } },
  )
  expect(messages.match(/(?<=offers no ).*(?=, the widget loads for ever)/g)).toEqual([what])
})
