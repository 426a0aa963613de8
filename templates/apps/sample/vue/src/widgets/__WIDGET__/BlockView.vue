<script setup lang="ts">
import type { Block } from '../../lib/blocks'

defineProps<{ block: Block }>()
</script>

<template>
  <span v-if="block.kind === 'text'">{{ block.text }}</span>
  <ul v-else-if="block.kind === 'list'">
    <li v-for="(item, index) in block.items" :key="index"><BlockView :block="item" /></li>
  </ul>
  <dl v-else-if="block.kind === 'fields'">
    <template v-for="(field, index) in block.fields" :key="index">
      <dt>{{ field.label }}</dt>
      <dd><BlockView :block="field.block" /></dd>
    </template>
  </dl>
  <!-- A wide table scrolls, so the keyboard must be able to reach it. -->
  <div v-else class="table" tabindex="0">
    <table>
      <thead>
        <tr>
          <th v-for="(label, index) in block.labels" :key="index">{{ label }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, index) in block.rows" :key="index">
          <td v-for="(cell, column) in row" :key="column" :data-label="block.labels[column]">
            <BlockView :block="cell" />
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
