// The widget's connection, state and actions. A hot update of the view leaves them as they are.
import { App, type McpUiHostContext } from '@modelcontextprotocol/ext-apps'
import { applyTheme, errorNotice, type Notice, textOf } from '../../lib/host'
import { createStore } from '../../lib/store'
import type { Resubmitted, Run, RunList } from '../../schema'
import type { Column, Sort } from './table'

export interface State {
  runs?: Run[]
  filter: string
  sort: Sort
  /** The ids of the runs that are being resubmitted. */
  pending: string[]
  notice?: Notice
  host?: McpUiHostContext
}

export const store = createStore<State>({
  filter: '',
  sort: { column: 'startedAt', order: 'descending' },
  pending: [],
  notice: { tone: 'busy', text: 'Loading runs…' },
})

const app = new App({ name: 'flow-runs', version: '1.0.0' })

// The host sends the result only once, so the listeners come before connect().
app.addEventListener('toolresult', (result) => {
  if (result.isError || !result.structuredContent) return fail(textOf(result))
  const { runs } = result.structuredContent as RunList
  store.set({ runs, notice: undefined })
})
app.addEventListener('toolcancelled', () => {
  store.set({ notice: { tone: 'info', text: 'The request was cancelled.' } })
})
app.addEventListener('hostcontextchanged', followHost)
app.connect().then(followHost, fail)

export function setFilter(filter: string): void {
  store.set({ filter })
}

export function sortBy(column: Column): void {
  const { sort } = store.get()
  const reverse = sort.column === column && sort.order === 'ascending'
  store.set({ sort: { column, order: reverse ? 'descending' : 'ascending' } })
}

export async function resubmit(runId: string): Promise<void> {
  if (!app.getHostCapabilities()?.serverTools) {
    return fail(`This chat does not let widgets call tools. Ask it to resubmit ${runId}.`)
  }
  store.set({ pending: [...store.get().pending, runId] })
  try {
    const result = await app.callServerTool({ name: 'resubmit_flow_run', arguments: { runId } })
    if (result.isError || !result.structuredContent) return fail(textOf(result))
    const { run } = result.structuredContent as Resubmitted
    store.set({
      runs: store.get().runs?.map((old) => (old.id === run.id ? run : old)),
      notice: { tone: 'success', text: `${run.flow} was resubmitted.` },
    })
    tellModel(textOf(result))
  } catch (error) {
    fail(error)
  } finally {
    store.set({ pending: store.get().pending.filter((id) => id !== runId) })
  }
}

const told: string[] = []

// The model does not see a widget's calls. Each update replaces the last, so it holds them all.
function tellModel(news: string): void {
  told.push(news)
  if (!app.getHostCapabilities()?.updateModelContext) return
  const text = `In the table, the user did this:\n${told.join('\n')}`
  app.updateModelContext({ content: [{ type: 'text', text }] }).catch(console.warn)
}

function followHost(): void {
  const host = app.getHostContext()
  applyTheme(host)
  store.set({ host })
}

function fail(error: unknown): void {
  store.set({ notice: errorNotice(error) })
}
