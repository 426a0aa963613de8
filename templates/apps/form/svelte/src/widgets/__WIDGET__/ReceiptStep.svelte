<script lang="ts">
import type { Receipt } from '../../schema'
import { refreshReceipt, store } from './app'
import { money, timeOf } from './order'

const { receipt }: { receipt: Receipt } = $props()
</script>

<section>
  <dl>
    <dt>Order number</dt>
    <dd>{receipt.number}</dd>
    <dt>Amount</dt>
    <dd>{money(receipt.totalCents, $store)}</dd>
    <dt>Cost centre</dt>
    <dd>{receipt.costCenter}</dd>
  </dl>
  <h2>Approval history</h2>
  <ol class="history">
    {#each receipt.history as { at, text } (at + text)}
      <li>{text} <span class="muted">{timeOf(at, $store)}</span></li>
    {/each}
  </ol>
  <footer>
    <button type="button" aria-disabled={$store.busy} onclick={refreshReceipt}>Refresh status</button>
  </footer>
</section>
