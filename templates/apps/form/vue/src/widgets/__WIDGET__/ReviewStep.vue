<script setup lang="ts">
import { useStore } from '../../lib/use-store'
import { goTo, placeOrder, store } from './app'
import { chargedTo, linesOf, money, totalOf } from './order'

const state = useStore(store)
</script>

<template>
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
        <tr v-for="line in linesOf(state)" :key="line.sku">
          <td>{{ line.name }}</td>
          <td class="number">{{ line.qty }}</td>
          <td class="number">{{ money(line.cents, state) }}</td>
        </tr>
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colspan="2">Total</th>
          <td class="number">{{ totalOf(state) }}</td>
        </tr>
      </tfoot>
    </table>
    <p>Charged to <strong>{{ chargedTo(state) }}</strong>.</p>
    <p class="muted">Confirming places a binding order.</p>
    <footer>
      <button type="button" :disabled="state.busy" @click="goTo('Choose')">Back</button>
      <button type="button" class="primary" :aria-disabled="state.busy" @click="placeOrder">
        Confirm order
      </button>
    </footer>
  </section>
</template>
