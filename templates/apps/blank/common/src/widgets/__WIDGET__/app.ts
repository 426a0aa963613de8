// The widget's connection and state. A hot update of the view leaves them as they are.
import { App } from '@modelcontextprotocol/ext-apps'
import { applyTheme, errorNotice, type Notice, textOf } from '../../lib/host'
import { createStore } from '../../lib/store'
import type { Greeting } from '../../schema'

export interface State {
  data?: Greeting
  notice?: Notice
}

export const store = createStore<State>({ notice: { tone: 'busy', text: 'Loading…' } })

const app = new App({ name: '__WIDGET__', version: '1.0.0' })

// The host sends the result only once, so the listeners come before connect().
app.addEventListener('toolresult', (result) => {
  if (result.isError || !result.structuredContent) return fail(textOf(result))
  store.set({ data: result.structuredContent as Greeting, notice: undefined })
})
app.addEventListener('toolcancelled', () => {
  store.set({ notice: { tone: 'info', text: 'The request was cancelled.' } })
})
app.addEventListener('hostcontextchanged', applyTheme)
app.connect().then(() => applyTheme(app.getHostContext()), fail)

function fail(error: unknown): void {
  store.set({ notice: errorNotice(error) })
}
