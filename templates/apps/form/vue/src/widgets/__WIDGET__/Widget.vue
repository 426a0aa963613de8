<script setup lang="ts">
import { useStore } from '../../lib/use-store'
import { store } from './app'
import ChooseStep from './ChooseStep.vue'
import { STEPS } from './order'
import ReceiptStep from './ReceiptStep.vue'
import ReviewStep from './ReviewStep.vue'

const state = useStore(store)
</script>

<template>
  <main>
    <header>
      <h1 tabindex="-1">Order office supplies</h1>
      <ol class="steps">
        <li v-for="name in STEPS" :key="name" :aria-current="name === state.step && 'step'">
          {{ name }}
        </li>
      </ol>
    </header>
    <ReceiptStep v-if="state.receipt" :receipt="state.receipt" />
    <ReviewStep v-else-if="state.step === 'Review'" />
    <ChooseStep v-else-if="state.form" :products="state.form.products" />
    <p class="notice" role="status" :data-tone="state.notice?.tone">{{ state.notice?.text }}</p>
  </main>
</template>
