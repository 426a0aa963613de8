<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import { useStore } from '../../lib/use-store'
import { showRegion, store } from './app'
import { mountChart } from './chart'
import { count, money, rowsOf, tilesOf } from './figures'

const state = useStore(store)

watch(useTemplateRef<HTMLElement>('chart'), (element, _, onCleanup) => {
  if (element) onCleanup(mountChart(element))
})
</script>

<template>
  <dl>
    <div v-for="{ label, value } in tilesOf(state)" :key="label">
      <dt>{{ label }}</dt>
      <dd>{{ value }}</dd>
    </div>
  </dl>
  <div class="figures">
    <div ref="chart" class="chart" role="img" aria-label="A bar chart of the revenue in the table" />
    <table>
      <thead>
        <tr>
          <th>{{ state.region ? 'Country' : 'Region' }}</th>
          <th class="number">Revenue</th>
          <th class="number">Orders</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ name, revenue, orders } in rowsOf(state)" :key="name">
          <th scope="row">
            <template v-if="state.region">{{ name }}</template>
            <button v-else type="button" @click="showRegion(name)">{{ name }}</button>
          </th>
          <td class="number">{{ money(revenue, state) }}</td>
          <td class="number">{{ count(orders, state) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
