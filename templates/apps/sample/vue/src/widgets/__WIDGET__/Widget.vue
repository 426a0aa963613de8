<script setup lang="ts">
import { useStore } from '../../lib/use-store'
import { store } from './app'
import BlockView from './BlockView.vue'

const state = useStore(store)
</script>

<template>
  <main>
    <h1>__TITLE__</h1>
    <BlockView v-if="state.block" :block="state.block" />
    <p class="notice" role="status" :data-tone="state.notice?.tone">{{ state.notice?.text }}</p>
  </main>
</template>
