<script setup lang="ts">
import { useStore } from '../../lib/use-store'
import type { Receipt } from '../../schema'
import { refreshReceipt, store } from './app'
import { money, timeOf } from './order'

defineProps<{ receipt: Receipt }>()

const state = useStore(store)
</script>

<template>
  <section>
    <dl>
      <dt>Order number</dt>
      <dd>{{ receipt.number }}</dd>
      <dt>Amount</dt>
      <dd>{{ money(receipt.totalCents, state) }}</dd>
      <dt>Cost centre</dt>
      <dd>{{ receipt.costCenter }}</dd>
    </dl>
    <h2>Approval history</h2>
    <ol class="history">
      <li v-for="{ at, text } in receipt.history" :key="at + text">
        {{ text }} <span class="muted">{{ timeOf(at, state) }}</span>
      </li>
    </ol>
    <footer>
      <button type="button" :aria-disabled="state.busy" @click="refreshReceipt">
        Refresh status
      </button>
    </footer>
  </section>
</template>
