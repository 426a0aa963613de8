<script setup lang="ts">
import { computed } from 'vue'
import { useStore } from '../../lib/use-store'
import type { Product } from '../../schema'
import { addQuantity, review, setCostCenter, setDepartment, setQuantity, store } from './app'
import { costCentersOf, departmentsOf, money, totalOf } from './order'

defineProps<{ products: Product[] }>()

const state = useStore(store)
const department = computed({ get: () => state.value.department, set: setDepartment })
const costCenter = computed({ get: () => state.value.costCenter, set: setCostCenter })
</script>

<template>
  <section>
    <ul class="products">
      <li v-for="product in products" :key="product.sku">
        <p>{{ product.name }} <span class="muted">{{ money(product.priceCents, state) }}</span></p>
        <button type="button" :aria-label="`Fewer: ${product.name}`" @click="addQuantity(product, -1)">
          −
        </button>
        <input
          type="number"
          min="0"
          :max="product.maxQty"
          placeholder="0"
          :aria-label="`Quantity: ${product.name}`"
          :value="state.quantities[product.sku]"
          @input="setQuantity(product.sku, ($event.target as HTMLInputElement).value)"
        />
        <button type="button" :aria-label="`More: ${product.name}`" @click="addQuantity(product, 1)">
          +
        </button>
      </li>
    </ul>
    <div class="fields">
      <label>
        Department
        <select v-model="department">
          <option value="">Choose…</option>
          <option v-for="name in departmentsOf(state)" :key="name">{{ name }}</option>
        </select>
      </label>
      <label>
        Cost centre
        <select v-model="costCenter" :disabled="!department">
          <option value="">Choose…</option>
          <option v-for="{ code, name } in costCentersOf(state)" :key="code" :value="code">
            {{ name }}
          </option>
        </select>
      </label>
    </div>
    <footer>
      <p>Total <strong>{{ totalOf(state) }}</strong></p>
      <button type="button" class="primary" @click="review">Review order</button>
    </footer>
  </section>
</template>
