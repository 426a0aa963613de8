import { For, type JSX, Show } from 'solid-js'
import { useStore } from '../../lib/use-store'
import { ask, setChannel, showRegion, store, toggleFullscreen } from './app'
import { channelsOf, rowsOf, titleOf, updatedOf } from './figures'
import { Sales } from './Sales'

export function Widget(): JSX.Element {
  const state = useStore(store)
  const hasSales = (): boolean => rowsOf(state()).length > 0

  return (
    <main classList={{ fullscreen: state().fullscreen }}>
      <header>
        <div>
          <h1 tabindex="-1">{titleOf(state())}</h1>
          <p class="muted">{updatedOf(state())}</p>
        </div>
        <Show when={state().report}>
          <nav aria-label="Dashboard">
            <Show when={state().region}>
              <button type="button" onClick={() => showRegion()}>
                ← All regions
              </button>
            </Show>
            <select
              aria-label="Channel"
              onChange={(event) => setChannel(event.currentTarget.value)}
            >
              <option value="">All channels</option>
              <For each={channelsOf(state())}>
                {(name) => <option selected={name === state().channel}>{name}</option>}
              </For>
            </select>
            <Show when={state().canExpand}>
              <button type="button" onClick={toggleFullscreen}>
                {state().fullscreen ? 'Exit fullscreen' : 'Fullscreen'}
              </button>
            </Show>
          </nav>
        </Show>
      </header>
      <Show when={hasSales()}>
        <Sales />
      </Show>
      <Show when={state().report && !hasSales()}>
        <p class="empty">There are no sales to show.</p>
      </Show>
      <Show when={hasSales() && state().canAsk}>
        <button type="button" class="ask primary" onClick={ask}>
          Ask about this
        </button>
      </Show>
      <p class="notice" role="status" data-tone={state().notice?.tone}>
        {state().notice?.text}
      </p>
    </main>
  )
}
