import { afterAll, beforeAll } from 'vitest'
import { rules } from '../../../src/doctor/catalog.js'
import { judge } from '../../../src/doctor/judge.js'
import { renderWidget } from '../../../src/doctor/render/collect-renders.js'
import { Targets } from '../../../src/doctor/targets.js'
import { startHeadlessHost } from '../../../src/sandbox/node.js'

export const RESULT = {
  content: [{ type: 'text', text: 'One order: Blue pens.' }],
  structuredContent: { orders: [{ item: 'Blue pens', status: 'open' }] },
}

const SOUND = {
  style: '',
  body: '',
  script: '',
  version: "'2026-01-26'",
  capabilities: '{}',
  start: 'connect()',
  confirm: "notify('ui/notifications/initialized')",
  trusts: 'source === parent',
  theme: 'document.documentElement.style.colorScheme = theme',
  size: `new ResizeObserver(() => notify('ui/notifications/size-changed', {
    height: Math.ceil(document.documentElement.getBoundingClientRect().height) })).observe(document.documentElement)`,
  draw: 'out.textContent = data.orders[0].item',
  onError: "if (result.isError) return void (out.textContent = 'It failed')",
  onPartial: '',
  withoutData:
    'if (!data && !result.isError) return void (result.content[0] && (out.textContent = result.content[0].text))',
  onTeardown: "parent.postMessage({ jsonrpc: '2.0', id: data.id, result: {} }, '*')",
}

/** A widget with a hand-written bridge. It is sound, but for the parts that a test replaces. */
export function widget(changes: Partial<typeof SOUND> = {}) {
  const part = { ...SOUND, ...changes }
  return `<!doctype html><html lang="en"><title>Orders</title><style>${part.style}</style>
<body><p id="out">Loading</p>${part.body}<script type="module">
const answers = []
const notify = (method, params) => parent.postMessage({ jsonrpc: '2.0', method, params }, '*')
const request = (method, params) => new Promise((resolve) =>
  parent.postMessage({ jsonrpc: '2.0', id: answers.push(resolve), method, params }, '*'))
const applyTheme = ({ theme }) => { if (theme) { ${part.theme} } }
const on = {
  'host-context-changed': applyTheme,
  'tool-cancelled'() { out.textContent = 'Cancelled' },
  'tool-input-partial'({ arguments: args }) { ${part.onPartial} },
  'tool-result'(result) { ${part.onError}; const data = result.structuredContent; ${part.withoutData}; ${part.draw} },
}
addEventListener('message', ({ source, data }) => {
  if (!(${part.trusts})) return
  if (data.method === 'ui/resource-teardown') { ${part.onTeardown} }
  else if (data.method) on[data.method.split('/').at(-1)]?.(data.params)
  else answers[data.id - 1](data.result)
})
let host
async function connect() {
  host = await request('ui/initialize', { appInfo: { name: 'orders', version: '1' },
    appCapabilities: ${part.capabilities}, protocolVersion: ${part.version} })
  applyTheme(host.hostContext)
  ${part.confirm}
  ${part.size}
}
${part.script}
${part.start}
</script></body></html>`
}

const tool = (name, extra = {}) => ({ name, inputSchema: { type: 'object' }, ...extra })
const TOOLS = [
  tool('read'),
  tool('write'),
  tool('hidden', { _meta: { ui: { visibility: ['model'] } } }),
]

/** Starts one browser for the file, and returns a function that renders a page and applies every rule. */
export function sharedBrowser() {
  let host
  beforeAll(async () => {
    host = await startHeadlessHost({ offline: true })
  })
  afterAll(() => host.close())
  return (html: string, options = {}) => examine(host, html, options)
}

/** `throttle` makes the page's processor that many times slower. */
async function examine(
  host,
  html,
  { meta = {}, result = RESULT, answer = RESULT, hosts = [], throttle = 1, ...options },
) {
  const calls = []
  const job = {
    uri: 'ui://orders/view.html',
    resource: { html, meta },
    tool: tool('show'),
    call: result ? { arguments: { query: 'pens' }, result } : undefined,
  }
  async function newView() {
    const view = await host.newView()
    const session = await view.page.context().newCDPSession(view.page)
    await session.send('Emulation.setCPUThrottlingRate', { rate: throttle })
    return view
  }
  const server = {
    tools: TOOLS,
    mayCall: (name) => name === 'read',
    async request(_, { name }) {
      calls.push(name)
      return answer
    },
  }
  const render = await renderWidget(
    { ...host, newView },
    job,
    { ...server, hosts, waitLimitMs: 60_000, ...options },
    'show',
  )
  const facts = { hosts, servers: [], views: [], renders: [render] }
  const groups = judge(facts, rules, new Targets(facts))
  return {
    findings: groups.map(({ severity, rule }) => `${severity} ${rule.id}`).sort(),
    messages: groups.map(({ message }) => message).join('\n'),
    unknown: render.unknown,
    calls,
  }
}
