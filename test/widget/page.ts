import { afterEach, beforeEach, vi } from 'vitest'

/** Call it at the top of a test file. */
export function withFakeClock() {
  beforeEach(() => {
    vi.useFakeTimers()
    // The official classes log each message.
    for (const level of ['debug', 'log'] as const)
      vi.spyOn(console, level).mockImplementation(() => {})
  })

  afterEach(() => {
    vi.useRealTimers()
    vi.restoreAllMocks()
  })
}

/** Long enough for any exchange of messages, and too short for a debounce. */
export const settle = (ms = 40) => vi.advanceTimersByTimeAsync(ms)

export function fakeStorage(items = new Map()) {
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
  }
}

/** The little of a frame that a client touches. Messages are cloned, each in a task of its own. */
export function openPage({ storage = undefined, openai = undefined } = {}) {
  const observers = new Set<() => void>()
  const page = {
    sent: [],
    errors: [],
    height: 120,
    onSent(_message) {},
    post(data, source: unknown = parent) {
      const event = Object.assign(new Event('message'), { data: structuredClone(data), source })
      setTimeout(() => window.dispatchEvent(event))
    },
    resize(height) {
      page.height = height
      for (const notify of observers) notify()
    },
    paramsOf: (method) =>
      page.sent.filter((sent) => sent.method === method).map(({ params }) => params),
  }
  const parent = {
    postMessage(given) {
      const message = structuredClone(given)
      page.sent.push(message)
      setTimeout(() => page.onSent(message))
    },
  }
  const window = Object.assign(new EventTarget(), { parent, innerWidth: 400, openai })
  Object.defineProperty(window, 'localStorage', {
    get() {
      if (storage) return storage
      throw new DOMException('The document is sandboxed.', 'SecurityError')
    },
  })
  const documentElement = {
    style: { setProperty() {}, removeProperty() {} },
    setAttribute() {},
    getBoundingClientRect: () => ({ height: page.height }),
  }
  const globals = {
    window,
    document: Object.assign(new EventTarget(), { documentElement, body: {}, hidden: false }),
    reportError: (error) => page.errors.push(error),
    requestAnimationFrame: (callback) => setTimeout(callback, 1),
    cancelAnimationFrame: (id) => clearTimeout(id),
    ResizeObserver: class {
      constructor(readonly notify) {}
      observe = () => observers.add(this.notify)
      disconnect = () => observers.delete(this.notify)
    },
    IntersectionObserver: class {
      observe() {}
      disconnect() {}
    },
  }
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value)
  return page
}

/** The host's end of a page, for an official `AppBridge`. */
export function transportTo(page) {
  const transport = {
    onmessage(_message) {},
    async start() {
      page.onSent = (message) => transport.onmessage(message)
    },
    send: async (message) => page.post(message),
    async close() {},
  }
  return transport
}

export const EVERY_CAPABILITY = {
  serverTools: {},
  serverResources: {},
  openLinks: {},
  downloadFile: {},
  logging: {},
  sampling: {},
  message: { text: {} },
  updateModelContext: { text: {} },
}

export const resultOf = (data, text = 'Some text.') => ({
  content: [{ type: 'text', text }],
  structuredContent: data,
})
export const textResult = (text) => ({ content: [{ type: 'text', text }] })

/** A host that does only what a test tells it to, in any order, right or wrong. */
export function openChat({
  capabilities = EVERY_CAPABILITY,
  context = {},
  answers = {},
  ...rest
} = {}) {
  const page = openPage(rest)
  const handlers = {
    'ui/initialize': () => ({
      protocolVersion: '2026-01-26',
      hostInfo: { name: 'chat', version: '1' },
      hostCapabilities: capabilities,
      hostContext: context,
    }),
    ...answers,
  }
  page.onSent = async ({ id, method, params }) => {
    if (id === undefined || !method) return
    try {
      page.post({ jsonrpc: '2.0', id, result: (await handlers[method]?.(params)) ?? {} })
    } catch ({ code = -32603, message }) {
      page.post({ jsonrpc: '2.0', id, error: { code, message } })
    }
  }
  const notify = (name, params) =>
    page.post({ jsonrpc: '2.0', method: `ui/notifications/${name}`, params })
  return Object.assign(page, {
    notify,
    async deliver(result, args = {}) {
      await settle()
      notify('tool-input', { arguments: args })
      notify('tool-result', result)
      await settle()
    },
  })
}
