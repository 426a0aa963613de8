<script lang="ts">
import { ask, setChannel, showRegion, store, toggleFullscreen } from './app'
import { channelsOf, rowsOf, titleOf, updatedOf } from './figures'
import Sales from './Sales.svelte'
</script>

<main class={{ fullscreen: $store.fullscreen }}>
  <header>
    <div>
      <h1 tabindex="-1">{titleOf($store)}</h1>
      <p class="muted">{updatedOf($store)}</p>
    </div>
    {#if $store.report}
      <nav aria-label="Dashboard">
        {#if $store.region}
          <button type="button" onclick={() => showRegion()}>← All regions</button>
        {/if}
        <select aria-label="Channel" bind:value={() => $store.channel, setChannel}>
          <option value="">All channels</option>
          {#each channelsOf($store) as name (name)}
            <option>{name}</option>
          {/each}
        </select>
        {#if $store.canExpand}
          <button type="button" onclick={toggleFullscreen}>
            {$store.fullscreen ? 'Exit fullscreen' : 'Fullscreen'}
          </button>
        {/if}
      </nav>
    {/if}
  </header>
  {#if rowsOf($store).length > 0}
    <Sales />
    {#if $store.canAsk}
      <button type="button" class="ask primary" onclick={ask}>Ask about this</button>
    {/if}
  {:else if $store.report}
    <p class="empty">There are no sales to show.</p>
  {/if}
  <p class="notice" role="status" data-tone={$store.notice?.tone}>{$store.notice?.text}</p>
</main>
