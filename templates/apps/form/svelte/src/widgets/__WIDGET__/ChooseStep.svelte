<script lang="ts">
import type { Product } from '../../schema'
import { addQuantity, review, setCostCenter, setDepartment, setQuantity, store } from './app'
import { costCentersOf, departmentsOf, money, totalOf } from './order'

const { products }: { products: Product[] } = $props()
</script>

<section>
  <ul class="products">
    {#each products as product (product.sku)}
      <li>
        <p>{product.name} <span class="muted">{money(product.priceCents, $store)}</span></p>
        <button type="button" aria-label="Fewer: {product.name}" onclick={() => addQuantity(product, -1)}>
          −
        </button>
        <input
          type="number"
          min="0"
          max={product.maxQty}
          placeholder="0"
          aria-label="Quantity: {product.name}"
          value={$store.quantities[product.sku]}
          oninput={(event) => setQuantity(product.sku, event.currentTarget.value)}
        />
        <button type="button" aria-label="More: {product.name}" onclick={() => addQuantity(product, 1)}>
          +
        </button>
      </li>
    {/each}
  </ul>
  <div class="fields">
    <label>
      Department
      <select bind:value={() => $store.department, setDepartment}>
        <option value="">Choose…</option>
        {#each departmentsOf($store) as name (name)}
          <option>{name}</option>
        {/each}
      </select>
    </label>
    <label>
      Cost centre
      <select bind:value={() => $store.costCenter, setCostCenter} disabled={!$store.department}>
        <option value="">Choose…</option>
        {#each costCentersOf($store) as { code, name } (code)}
          <option value={code}>{name}</option>
        {/each}
      </select>
    </label>
  </div>
  <footer>
    <p>Total <strong>{totalOf($store)}</strong></p>
    <button type="button" class="primary" onclick={review}>Review order</button>
  </footer>
</section>
