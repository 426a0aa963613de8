<script setup lang="ts">
import { computed } from 'vue'
import { useStore } from '../../lib/use-store'
import { ask, setChannel, showRegion, store, toggleFullscreen } from './app'
import { channelsOf, rowsOf, titleOf, updatedOf } from './figures'
import Sales from './Sales.vue'

const state = useStore(store)
const channel = computed({ get: () => state.value.channel, set: setChannel })
</script>

<template>
  <main :class="{ fullscreen: state.fullscreen }">
    <header>
      <div>
        <h1 tabindex="-1">{{ titleOf(state) }}</h1>
        <p class="muted">{{ updatedOf(state) }}</p>
      </div>
      <nav v-if="state.report" aria-label="Dashboard">
        <button v-if="state.region" type="button" @click="showRegion()">← All regions</button>
        <select v-model="channel" aria-label="Channel">
          <option value="">All channels</option>
          <option v-for="name in channelsOf(state)" :key="name">{{ name }}</option>
        </select>
        <button v-if="state.canExpand" type="button" @click="toggleFullscreen">
          {{ state.fullscreen ? 'Exit fullscreen' : 'Fullscreen' }}
        </button>
      </nav>
    </header>
    <template v-if="rowsOf(state).length > 0">
      <Sales />
      <button v-if="state.canAsk" type="button" class="ask primary" @click="ask">
        Ask about this
      </button>
    </template>
    <p v-else-if="state.report" class="empty">There are no sales to show.</p>
    <p class="notice" role="status" :data-tone="state.notice?.tone">{{ state.notice?.text }}</p>
  </main>
</template>
