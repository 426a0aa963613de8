import type { JSX } from 'react'
import { useStore } from '../../lib/use-store'
import { goTo, placeOrder, store } from './app'
import { chargedTo, linesOf, money, totalOf } from './order'

export function ReviewStep(): JSX.Element {
  const state = useStore(store)

  return (
    <section>
      <table>
        <thead>
          <tr>
            <th>Product</th>
            <th className="number">Quantity</th>
            <th className="number">Amount</th>
          </tr>
        </thead>
        <tbody>
          {linesOf(state).map(({ sku, name, qty, cents }) => (
            <tr key={sku}>
              <td>{name}</td>
              <td className="number">{qty}</td>
              <td className="number">{money(cents, state)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={2}>
              Total
            </th>
            <td className="number">{totalOf(state)}</td>
          </tr>
        </tfoot>
      </table>
      <p>
        Charged to <strong>{chargedTo(state)}</strong>.
      </p>
      <p className="muted">Confirming places a binding order.</p>
      <footer>
        <button type="button" disabled={state.busy} onClick={() => goTo('Choose')}>
          Back
        </button>
        <button type="button" className="primary" aria-disabled={state.busy} onClick={placeOrder}>
          Confirm order
        </button>
      </footer>
    </section>
  )
}
