<script lang="ts">
import { store } from './app'
</script>

<main>
  {#if $store.data}
    <h1>{$store.data.message}</h1>
  {/if}
  <p class="notice" role="status" data-tone={$store.notice?.tone}>{$store.notice?.text}</p>
</main>
