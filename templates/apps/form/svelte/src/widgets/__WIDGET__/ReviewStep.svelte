<script lang="ts">
import { goTo, placeOrder, store } from './app'
import { chargedTo, linesOf, money, totalOf } from './order'
</script>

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
      {#each linesOf($store) as line (line.sku)}
        <tr>
          <td>{line.name}</td>
          <td class="number">{line.qty}</td>
          <td class="number">{money(line.cents, $store)}</td>
        </tr>
      {/each}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row" colspan="2">Total</th>
        <td class="number">{totalOf($store)}</td>
      </tr>
    </tfoot>
  </table>
  <p>Charged to <strong>{chargedTo($store)}</strong>.</p>
  <p class="muted">Confirming places a binding order.</p>
  <footer>
    <button type="button" disabled={$store.busy} onclick={() => goTo('Choose')}>Back</button>
    <button type="button" class="primary" aria-disabled={$store.busy} onclick={placeOrder}>
      Confirm order
    </button>
  </footer>
</section>
