<script lang="ts">
import { resubmit, setFilter, sortBy, store } from './app'
import { COLUMNS, emptyTextOf, orderOf, startOf, summaryOf, visibleRuns } from './table'

const runs = $derived(visibleRuns($store))
</script>

<main>
  <header>
    <h1>Flow runs</h1>
    {#if $store.runs}
      <p class="muted">{summaryOf($store)}</p>
      <input
        type="search"
        aria-label="Filter runs"
        placeholder="Filter runs"
        bind:value={() => $store.filter, setFilter}
      />
    {/if}
  </header>
  {#if runs.length > 0}
    <table>
      <thead>
        <tr>
          {#each COLUMNS as { column, label } (column)}
            <th aria-sort={orderOf(column, $store)}>
              <button type="button" onclick={() => sortBy(column)}>{label}</button>
            </th>
          {/each}
          <th><span class="unseen">Action</span></th>
        </tr>
      </thead>
      <tbody>
        {#each runs as run (run.id)}
          <tr>
            <td class="flow">
              <strong>{run.flow}</strong>
              <p>{run.error}</p>
            </td>
            <td><span class="badge" data-status={run.status}>{run.status}</span></td>
            <td class="started">{startOf(run, $store)}</td>
            <td class="action">
              {#if run.status === 'failed'}
                <button
                  type="button"
                  disabled={$store.pending.includes(run.id)}
                  onclick={() => resubmit(run.id)}
                >
                  Resubmit
                </button>
              {/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if $store.runs}
    <p class="empty">{emptyTextOf($store)}</p>
  {/if}
  <p class="notice" role="status" data-tone={$store.notice?.tone}>{$store.notice?.text}</p>
</main>
