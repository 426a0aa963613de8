import type { JSX } from 'react'
import { useStore } from '../../lib/use-store'
import type { Receipt } from '../../schema'
import { refreshReceipt, store } from './app'
import { money, timeOf } from './order'

export function ReceiptStep({ receipt }: { receipt: Receipt }): JSX.Element {
  const state = useStore(store)

  return (
    <section>
      <dl>
        <dt>Order number</dt>
        <dd>{receipt.number}</dd>
        <dt>Amount</dt>
        <dd>{money(receipt.totalCents, state)}</dd>
        <dt>Cost centre</dt>
        <dd>{receipt.costCenter}</dd>
      </dl>
      <h2>Approval history</h2>
      <ol className="history">
        {receipt.history.map(({ at, text }) => (
          <li key={at + text}>
            {text} <span className="muted">{timeOf(at, state)}</span>
          </li>
        ))}
      </ol>
      <footer>
        <button type="button" aria-disabled={state.busy} onClick={refreshReceipt}>
          Refresh status
        </button>
      </footer>
    </section>
  )
}
