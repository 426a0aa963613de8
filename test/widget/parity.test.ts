import { App } from '@modelcontextprotocol/ext-apps'
import { AppBridge } from '@modelcontextprotocol/ext-apps/app-bridge'
import { AppBridge as AppBridgeV1 } from 'ext-apps-v1/app-bridge'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { Bridge } from '../../dist/widget/index.js'
import { EVERY_CAPABILITY, openPage, resultOf, settle, transportTo, withFakeClock } from './page.js'

withFakeClock()

const EVENTS = [
  'toolinput',
  'toolinputpartial',
  'toolresult',
  'toolcancelled',
  'hostcontextchanged',
]
const CONTEXT = { theme: 'light', locale: 'de-DE', availableDisplayModes: ['inline', 'fullscreen'] }
const never = () => new Promise(() => {})
const text = (words) => [{ type: 'text', text: words }]

/** A slow tool, which reports its progress once a second. */
const slowTool =
  (page, seconds) =>
  async ({ _meta: { progressToken } }) => {
    for (let progress = 1; progress <= seconds; progress++) {
      await new Promise((resolve) => setTimeout(resolve, 1000))
      const params = { progressToken, progress, total: seconds }
      page.post({ jsonrpc: '2.0', method: 'notifications/progress', params })
    }
    return resultOf({ done: true })
  }

/** Each has the methods that it must put on the wire, so that two silent clients cannot agree. */
const SCENARIOS = {
  handshake: {
    sends: ['ui/initialize', 'ui/notifications/initialized'],
    run: ({ app, see }) =>
      see([app.getHostVersion(), app.getHostCapabilities(), app.getHostContext()]),
  },
  sizes: {
    sends: ['ui/notifications/size-changed'],
    async run({ app, page, see }) {
      for (const height of [300.2, 300.4, 80]) {
        page.resize(height)
        await settle()
      }
      await see(app.sendSizeChanged({ height: 5 }))
    },
  },
  'host context': {
    async run({ app, host, see }) {
      host.setHostContext({
        ...CONTEXT,
        theme: 'dark',
        containerDimensions: { width: 267, maxHeight: 500 },
      })
      await settle()
      await see(app.getHostContext())
    },
  },
  'partial input, input and result': {
    async run({ app, host, see }) {
      app.ontoolresult = (result) => see(['handler', result])
      await host.sendToolInputPartial({ arguments: { city: 'Ber' } })
      await host.sendToolInput({ arguments: { city: 'Bern' } })
      await host.sendToolResult({ ...resultOf({ degrees: 3 }), _meta: { extra: 1 } })
      await host.sendToolResult({ structuredContent: { degrees: 4 } })
    },
  },
  'a cancelled tool': { run: ({ host }) => host.sendToolCancelled({ reason: 'user' }) },
  teardown: {
    sends: ['ui/notifications/request-teardown'],
    async run({ app, host, see }) {
      await see(host.teardownResource({}))
      app.onteardown = async () => ({})
      await see(app.requestTeardown())
      await see(host.teardownResource({}))
    },
  },
  'ping and an unknown request': {
    async run({ page }) {
      page.post({ jsonrpc: '2.0', id: 'p', method: 'ping' })
      await settle()
      page.post({ jsonrpc: '2.0', id: 'q', method: 'ui/unheard-of' })
    },
  },
  'tool calls': {
    sends: ['tools/call'],
    async run({ app, host, see }) {
      host.oncalltool = async ({ name, arguments: args }) => {
        if (name === 'throws') throw new Error('No route')
        return name === 'refuses' ? { isError: true, content: text('No') } : resultOf(args)
      }
      for (const name of ['works', 'refuses', 'throws'])
        await see(app.callServerTool({ name, arguments: { n: 1 }, _meta: { mine: true } }))
    },
  },
  'progress keeps a call alive': {
    sends: ['tools/call'],
    async run({ app, host, page, see }) {
      host.oncalltool = slowTool(page, 3)
      await see(
        app.callServerTool(
          { name: 'slow' },
          { timeout: 1500, onprogress: (step) => void see(step, 0) },
        ),
        4000,
      )
      await see(
        app.callServerTool({ name: 'slow' }, { timeout: 1500, maxTotalTimeout: 1800 }),
        4000,
      )
    },
  },
  'time-outs': {
    sends: ['notifications/cancelled'],
    async run({ app, host, see }) {
      host.oncalltool = never
      await see(app.callServerTool({ name: 'frozen' }), 59_000)
      await see('not yet', 2000)
    },
  },
  'an aborted call': {
    sends: ['notifications/cancelled'],
    async run({ app, host, see }) {
      host.oncalltool = never
      const stop = new AbortController()
      await see(app.callServerTool({ name: 'frozen' }, { signal: stop.signal }))
      stop.abort('enough')
    },
  },
  closing: {
    async run({ app, host, see }) {
      host.oncalltool = never
      await see(app.callServerTool({ name: 'frozen' }))
      await see(app.close())
      await host.sendToolResult(resultOf({}))
      await see(app.openLink({ url: 'https://example.com' }))
    },
  },
  'links, downloads, messages, model context and logs': {
    sends: [
      'ui/open-link',
      'ui/download-file',
      'ui/message',
      'ui/update-model-context',
      'notifications/message',
    ],
    async run({ app, host, see }) {
      host.onopenlink = async () => ({ isError: true })
      host.ondownloadfile = host.onmessage = host.onupdatemodelcontext = async () => ({})
      const resource = { uri: 'file:///a.csv', mimeType: 'text/csv', text: 'a,b' }
      await see(app.openLink({ url: 'https://example.com' }))
      await see(app.downloadFile({ contents: [{ type: 'resource', resource }] }))
      await see(app.sendMessage({ role: 'user', content: text('Why?') }))
      await see(app.updateModelContext({ content: text('Seen'), structuredContent: { a: 1 } }))
      await see(app.sendLog({ level: 'info', data: 'Hello' }))
    },
  },
  'display modes': {
    sends: ['ui/request-display-mode'],
    async run({ app, host, see }) {
      host.onrequestdisplaymode = async ({ mode }) => ({ mode: mode === 'pip' ? 'inline' : mode })
      for (const mode of ['fullscreen', 'pip']) await see(app.requestDisplayMode({ mode }))
    },
  },
  'resources and sampling': {
    sends: ['resources/read', 'resources/list', 'sampling/createMessage'],
    async run({ app, host, see }) {
      host.onreadresource = async ({ uri }) => ({ contents: [{ uri, text: 'Notes' }] })
      host.onlistresources = async () => ({ resources: [{ uri: 'notes://1', name: 'One' }] })
      host.oncreatesamplingmessage = async () => ({
        role: 'assistant',
        model: 'm',
        content: text('Hi')[0],
      })
      await see(app.readServerResource({ uri: 'notes://1' }))
      await see(app.listServerResources())
      await see(
        app.createSamplingMessage({
          messages: [{ role: 'user', content: text('Hi')[0] }],
          maxTokens: 9,
        }),
      )
    },
  },
  'view state': {
    sends: ['ui/set-view-state'],
    async run({ app, see }) {
      await see(app.setViewState({ page: 2, lost: undefined }))
      await see(app.getHostContext())
    },
  },
  'tools that the widget provides': {
    sends: ['notifications/tools/list_changed'],
    prepare(app) {
      const config = {
        description: 'Doubles',
        inputSchema: z.object({ n: z.number() }),
        outputSchema: z.object({ n: z.number().max(10) }),
        annotations: { readOnlyHint: true },
      }
      return app.registerTool('double', config, ({ n }) => resultOf({ n: n * 2 }))
    },
    async run({ app, host, see, prepared: tool }) {
      app.registerTool('plain', {}, () => ({ content: text('Plain') }))
      await see(host.listTools({}))
      for (const n of [2, 'two', 50]) await see(host.callTool({ name: 'double', arguments: { n } }))
      for (const name of ['plain', 'missing']) await see(host.callTool({ name }))
      for (const change of ['disable', 'enable', 'remove']) {
        tool[change]()
        await see(host.listTools({}))
        await see(host.callTool({ name: 'double', arguments: { n: 1 } }))
      }
    },
  },
  'a tool of the widget reports its progress': {
    sends: ['notifications/progress'],
    prepare: (app) =>
      app.registerTool('count', {}, async ({ mcpReq: { notify, _meta } }) => {
        await notify({
          method: 'notifications/progress',
          params: { progressToken: _meta.progressToken, progress: 1 },
        })
        return resultOf({})
      }),
    run: ({ host, see }) =>
      see(host.callTool({ name: 'count' }, { onprogress: (step) => void see(step, 0) })),
  },
  'the host cancels its call of a tool': {
    prepare: (app, see) =>
      app.registerTool(
        'wait',
        {},
        ({ mcpReq: { signal } }) =>
          new Promise((resolve) => {
            signal.onabort = () => resolve(see('aborted', 0).then(() => resultOf({})))
          }),
      ),
    async run({ host, see }) {
      const stop = new AbortController()
      await see(host.callTool({ name: 'wait' }, { signal: stop.signal }))
      stop.abort('enough')
    },
  },
}

async function play(scenario, View, Host) {
  const page = openPage()
  const seen = []
  async function see(outcome, ms = 40) {
    Promise.resolve(outcome).then(
      (value) => seen.push({ value }),
      ({ message }) => seen.push({ message }),
    )
    if (ms > 0) await settle(ms)
  }
  const capabilities = { ...EVERY_CAPABILITY, viewState: { maxBytes: 999 } }
  const host = new Host(null, { name: 'host', version: '1' }, capabilities, {
    hostContext: { ...CONTEXT, viewState: null },
  })
  host.onsetviewstate = async () => ({})
  await host.connect(transportTo(page))
  const app = new View({ name: 'view', version: '1' }, { availableDisplayModes: ['inline'] })
  for (const name of EVENTS) app.addEventListener(name, (params) => seen.push({ [name]: params }))
  const prepared = scenario.prepare?.(app, see)
  await see(app.connect())
  await scenario.run({ app, host, page, see, prepared })
  await settle()
  await Promise.all([app.close(), host.close()])
  // The official `App` names its own error class in the reason for a time-out.
  const sent = JSON.parse(JSON.stringify(page.sent).replaceAll('SdkError: ', ''))
  return { sent, seen, errors: page.errors }
}

describe.each([
  ['2', AppBridge],
  ['1', AppBridgeV1],
])('with the AppBridge of ext-apps %s, Bridge sends and sees what App does', (_, Host) => {
  test.each(Object.entries(SCENARIOS))('%s', async (_, scenario) => {
    const official = await play(scenario, App, Host)
    const ours = await play(scenario, Bridge, Host)
    expect(ours).toEqual(official)
    expect(ours.sent.map(({ method }) => method)).toEqual(
      expect.arrayContaining(scenario.sends ?? []),
    )
    // More than the handshake's three messages and its one outcome.
    expect(ours.sent.length + ours.seen.length).toBeGreaterThan(4)
  })
})

test('Bridge has each method and handler that App adds to the MCP client', () => {
  const INTERNAL =
    /^(_|assert|buildContext|constructor|registerAppCapabilities|ensureTool|warnIf)|EventHandler|WebMcp/
  const bridge = new Bridge({ name: 'view', version: '1' })
  const names = Object.getOwnPropertyNames(App.prototype).filter((name) => !INTERNAL.test(name))
  expect(names.length).toBeGreaterThan(25)
  expect(names.filter((name) => !(name in bridge))).toEqual([])
})
