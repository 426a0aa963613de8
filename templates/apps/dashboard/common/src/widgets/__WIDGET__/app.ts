// The widget's connection, state and actions. A hot update of the view leaves them as they are.
import { App, type McpUiHostContext } from '@modelcontextprotocol/ext-apps'
import { applyTheme, errorNotice, type Notice, textOf } from '../../lib/host'
import { createStore } from '../../lib/store'
import type { Report } from '../../schema'
import { questionOf } from './figures'
import { pollWhileVisible } from './poll'

const REFRESH_MS = 10_000

export interface State {
  report?: Report
  /** The filter. Empty means every channel. */
  channel: string
  /** The region that the user has drilled into. */
  region?: string
  canAsk?: boolean
  canExpand?: boolean
  fullscreen?: boolean
  notice?: Notice
  host?: McpUiHostContext
}

export const store = createStore<State>({
  channel: '',
  notice: { tone: 'busy', text: 'Loading sales…' },
})

const app = new App(
  { name: 'sales', version: '1.0.0' },
  { availableDisplayModes: ['inline', 'fullscreen'] },
)
let stopPolling: (() => void) | undefined

// The host sends the result only once, so the listeners come before connect().
app.addEventListener('toolresult', (result) => {
  if (result.isError || !result.structuredContent) return fail(textOf(result))
  store.set({ report: result.structuredContent as Report, notice: undefined })
  if (app.getHostCapabilities()?.serverTools) stopPolling ??= pollWhileVisible(refresh, REFRESH_MS)
})
app.addEventListener('toolcancelled', () => {
  store.set({ notice: { tone: 'info', text: 'The request was cancelled.' } })
})
app.addEventListener('hostcontextchanged', followHost)
app.onteardown = () => {
  stopPolling?.()
  return {}
}
app.connect().then(followHost, fail)

export function setChannel(channel: string): void {
  store.set({ channel })
}

/** Drills into a region, or back out to all of them. */
export function showRegion(region?: string): void {
  store.set({ region })
  // The button that was pressed is gone, so the keyboard starts again from the top.
  document.querySelector('h1')?.focus()
}

export async function toggleFullscreen(): Promise<void> {
  try {
    const wanted = store.get().fullscreen ? 'inline' : 'fullscreen'
    // The host may refuse, so it is the answer that counts.
    const { mode } = await app.requestDisplayMode({ mode: wanted })
    store.set({ fullscreen: mode === 'fullscreen' })
  } catch (error) {
    fail(error)
  }
}

export async function ask(): Promise<void> {
  try {
    const text = questionOf(store.get())
    const { isError } = await app.sendMessage({ role: 'user', content: [{ type: 'text', text }] })
    if (isError) fail('The chat did not take the question.')
  } catch (error) {
    fail(error)
  }
}

async function refresh(): Promise<void> {
  try {
    const result = await app.callServerTool({ name: 'refresh_sales', arguments: {} })
    if (result.isError || !result.structuredContent) return fail(textOf(result))
    store.set({ report: result.structuredContent as Report, notice: undefined })
  } catch (error) {
    fail(error)
  }
}

function followHost(): void {
  const host = app.getHostContext()
  applyTheme(host)
  store.set({
    host,
    canAsk: Boolean(app.getHostCapabilities()?.message),
    canExpand: host?.availableDisplayModes?.includes('fullscreen'),
    fullscreen: host?.displayMode === 'fullscreen',
  })
}

function fail(error: unknown): void {
  store.set({ notice: errorNotice(error) })
}
