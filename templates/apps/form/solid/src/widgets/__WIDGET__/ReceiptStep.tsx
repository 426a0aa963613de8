import { For, type JSX } from 'solid-js'
import { useStore } from '../../lib/use-store'
import type { Receipt } from '../../schema'
import { refreshReceipt, store } from './app'
import { money, timeOf } from './order'

export function ReceiptStep(props: { receipt: Receipt }): JSX.Element {
  const state = useStore(store)

  return (
    <section>
      <dl>
        <dt>Order number</dt>
        <dd>{props.receipt.number}</dd>
        <dt>Amount</dt>
        <dd>{money(props.receipt.totalCents, state())}</dd>
        <dt>Cost centre</dt>
        <dd>{props.receipt.costCenter}</dd>
      </dl>
      <h2>Approval history</h2>
      <ol class="history">
        <For each={props.receipt.history}>
          {(event) => (
            <li>
              {event.text} <span class="muted">{timeOf(event.at, state())}</span>
            </li>
          )}
        </For>
      </ol>
      <footer>
        <button type="button" aria-disabled={state().busy} onClick={refreshReceipt}>
          Refresh status
        </button>
      </footer>
    </section>
  )
}
