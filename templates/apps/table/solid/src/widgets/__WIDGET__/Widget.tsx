import { createMemo, For, type JSX, Show } from 'solid-js'
import { useStore } from '../../lib/use-store'
import { resubmit, setFilter, sortBy, store } from './app'
import { COLUMNS, emptyTextOf, orderOf, startOf, summaryOf, visibleRuns } from './table'

export function Widget(): JSX.Element {
  const state = useStore(store)
  const runs = createMemo(() => visibleRuns(state()))

  return (
    <main>
      <header>
        <h1>Flow runs</h1>
        <Show when={state().runs}>
          <p class="muted">{summaryOf(state())}</p>
          <input
            type="search"
            aria-label="Filter runs"
            placeholder="Filter runs"
            value={state().filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        </Show>
      </header>
      <Show when={runs().length > 0}>
        <table>
          <thead>
            <tr>
              <For each={COLUMNS}>
                {({ column, label }) => (
                  <th aria-sort={orderOf(column, state())}>
                    <button type="button" onClick={() => sortBy(column)}>
                      {label}
                    </button>
                  </th>
                )}
              </For>
              <th>
                <span class="unseen">Action</span>
              </th>
            </tr>
          </thead>
          <tbody>
            <For each={runs()}>
              {(run) => (
                <tr>
                  <td class="flow">
                    <strong>{run.flow}</strong>
                    <p>{run.error}</p>
                  </td>
                  <td>
                    <span class="badge" data-status={run.status}>
                      {run.status}
                    </span>
                  </td>
                  <td class="started">{startOf(run, state())}</td>
                  <td class="action">
                    <Show when={run.status === 'failed'}>
                      <button
                        type="button"
                        disabled={state().pending.includes(run.id)}
                        onClick={() => resubmit(run.id)}
                      >
                        Resubmit
                      </button>
                    </Show>
                  </td>
                </tr>
              )}
            </For>
          </tbody>
        </table>
      </Show>
      <Show when={state().runs && runs().length === 0}>
        <p class="empty">{emptyTextOf(state())}</p>
      </Show>
      <p class="notice" role="status" data-tone={state().notice?.tone}>
        {state().notice?.text}
      </p>
    </main>
  )
}
