<script setup lang="ts">
import { computed } from 'vue'
import { useStore } from '../../lib/use-store'
import { resubmit, setFilter, sortBy, store } from './app'
import { COLUMNS, emptyTextOf, orderOf, startOf, summaryOf, visibleRuns } from './table'

const state = useStore(store)
const runs = computed(() => visibleRuns(state.value))
const filter = computed({ get: () => state.value.filter, set: setFilter })
</script>

<template>
  <main>
    <header>
      <h1>Flow runs</h1>
      <template v-if="state.runs">
        <p class="muted">{{ summaryOf(state) }}</p>
        <input v-model="filter" type="search" aria-label="Filter runs" placeholder="Filter runs" />
      </template>
    </header>
    <table v-if="runs.length > 0">
      <thead>
        <tr>
          <th v-for="{ column, label } in COLUMNS" :key="column" :aria-sort="orderOf(column, state)">
            <button type="button" @click="sortBy(column)">{{ label }}</button>
          </th>
          <th><span class="unseen">Action</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="run in runs" :key="run.id">
          <td class="flow">
            <strong>{{ run.flow }}</strong>
            <p>{{ run.error }}</p>
          </td>
          <td><span class="badge" :data-status="run.status">{{ run.status }}</span></td>
          <td class="started">{{ startOf(run, state) }}</td>
          <td class="action">
            <button
              v-if="run.status === 'failed'"
              type="button"
              :disabled="state.pending.includes(run.id)"
              @click="resubmit(run.id)"
            >
              Resubmit
            </button>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-else-if="state.runs" class="empty">{{ emptyTextOf(state) }}</p>
    <p class="notice" role="status" :data-tone="state.notice?.tone">{{ state.notice?.text }}</p>
  </main>
</template>
