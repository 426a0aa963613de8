<script setup lang="ts">
import { useStore } from '../../lib/use-store'
import { store } from './app'

const state = useStore(store)
</script>

<template>
  <main>
    <h1 v-if="state.data">{{ state.data.message }}</h1>
    <p class="notice" role="status" :data-tone="state.notice?.tone">{{ state.notice?.text }}</p>
  </main>
</template>
