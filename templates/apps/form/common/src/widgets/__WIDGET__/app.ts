// The widget's connection, state and actions. A hot update of the view leaves them as they are.
import { App, type McpUiHostContext } from '@modelcontextprotocol/ext-apps'
import { applyTheme, errorNotice, type Notice, textOf } from '../../lib/host'
import { createStore } from '../../lib/store'
import type { OrderForm, Product, Receipt } from '../../schema'
import { linesOf, objectionTo, type Step } from './order'

export interface State {
  form?: OrderForm
  step: Step
  /** By SKU, as they were typed. */
  quantities: Record<string, string>
  department: string
  costCenter: string
  receipt?: Receipt
  busy: boolean
  notice?: Notice
  host?: McpUiHostContext
}

export const store = createStore<State>({
  step: 'Choose',
  quantities: {},
  department: '',
  costCenter: '',
  busy: false,
  notice: { tone: 'busy', text: 'Loading the catalogue…' },
})

const app = new App({ name: 'order-form', version: '1.0.0' })

// The host sends the result only once, so the listeners come before connect().
app.addEventListener('toolresult', (result) => {
  if (result.isError || !result.structuredContent) return fail(textOf(result))
  const form = result.structuredContent as OrderForm
  if (form.products.length > 0) store.set({ form, notice: undefined })
  else store.set({ notice: { tone: 'info', text: 'There is nothing to order at the moment.' } })
})
app.addEventListener('toolcancelled', () => {
  store.set({ notice: { tone: 'info', text: 'The request was cancelled.' } })
})
app.addEventListener('hostcontextchanged', followHost)
app.connect().then(followHost, fail)

export function setQuantity(sku: string, typed: string): void {
  store.set({ quantities: { ...store.get().quantities, [sku]: typed }, notice: undefined })
}

export function addQuantity({ sku, maxQty }: Product, change: number): void {
  const qty = Math.trunc(Number(store.get().quantities[sku] ?? 0)) + change
  setQuantity(sku, String(Math.max(0, Math.min(maxQty, qty))))
}

export function setDepartment(department: string): void {
  store.set({ department, costCenter: '', notice: undefined })
}

export function setCostCenter(costCenter: string): void {
  store.set({ costCenter, notice: undefined })
}

export function review(): void {
  const objection = objectionTo(store.get())
  if (objection) fail(objection)
  else goTo('Review')
}

export function goTo(step: Step): void {
  store.set({ step, notice: undefined })
  // The button that was pressed is gone, so the keyboard starts again from the top.
  document.querySelector('h1')?.focus()
}

/** Hosts do not ask before a widget's call, so this click is the confirmation. */
export async function placeOrder(click: { detail: number }): Promise<void> {
  // The second half of a double click on Review lands on this button.
  if (click.detail > 1) return
  const state = store.get()
  const items = linesOf(state).map(({ sku, qty }) => ({ sku, qty }))
  const request = { items, costCenter: state.costCenter, draftId: state.form?.draftId }
  if (await loadReceipt({ name: 'place_order', arguments: request })) goTo('Receipt')
}

export async function refreshReceipt(): Promise<void> {
  const orderId = store.get().receipt?.orderId
  if (await loadReceipt({ name: 'order_status', arguments: { orderId } })) {
    store.set({ notice: { tone: 'info', text: 'The status is up to date.' } })
  }
}

async function loadReceipt(call: Parameters<App['callServerTool']>[0]): Promise<boolean> {
  if (store.get().busy) return false
  store.set({ busy: true, notice: undefined })
  try {
    if (!app.getHostCapabilities()?.serverTools) {
      throw new Error('This chat does not let widgets call tools. Ask it to place the order.')
    }
    const result = await app.callServerTool(call)
    if (result.isError || !result.structuredContent) throw new Error(textOf(result))
    store.set({ receipt: result.structuredContent as Receipt })
    tellModel(`The user placed this order in the form:\n${textOf(result)}`)
    return true
  } catch (error) {
    fail(error)
    return false
  } finally {
    store.set({ busy: false })
  }
}

// The model does not see a widget's calls.
function tellModel(text: string): void {
  if (!app.getHostCapabilities()?.updateModelContext) return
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
