import { For, type JSX } from 'solid-js'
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
            <th class="number">Quantity</th>
            <th class="number">Amount</th>
          </tr>
        </thead>
        <tbody>
          <For each={linesOf(state())}>
            {(line) => (
              <tr>
                <td>{line.name}</td>
                <td class="number">{line.qty}</td>
                <td class="number">{money(line.cents, state())}</td>
              </tr>
            )}
          </For>
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colspan="2">
              Total
            </th>
            <td class="number">{totalOf(state())}</td>
          </tr>
        </tfoot>
      </table>
      <p>
        Charged to <strong>{chargedTo(state())}</strong>.
      </p>
      <p class="muted">Confirming places a binding order.</p>
      <footer>
        <button type="button" disabled={state().busy} onClick={() => goTo('Choose')}>
          Back
        </button>
        <button type="button" class="primary" aria-disabled={state().busy} onClick={placeOrder}>
          Confirm order
        </button>
      </footer>
    </section>
  )
}
