import type { JSX } from 'react'
import { useStore } from '../../lib/use-store'
import { ask, setChannel, showRegion, store, toggleFullscreen } from './app'
import { channelsOf, rowsOf, titleOf, updatedOf } from './figures'
import { Sales } from './Sales'

export function Widget(): JSX.Element {
  const state = useStore(store)
  const hasSales = rowsOf(state).length > 0

  return (
    <main className={state.fullscreen ? 'fullscreen' : undefined}>
      <header>
        <div>
          <h1 tabIndex={-1}>{titleOf(state)}</h1>
          <p className="muted">{updatedOf(state)}</p>
        </div>
        {state.report && (
          <nav aria-label="Dashboard">
            {state.region && (
              <button type="button" onClick={() => showRegion()}>
                ← All regions
              </button>
            )}
            <select
              aria-label="Channel"
              value={state.channel}
              onChange={(event) => setChannel(event.currentTarget.value)}
            >
              <option value="">All channels</option>
              {channelsOf(state).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            {state.canExpand && (
              <button type="button" onClick={toggleFullscreen}>
                {state.fullscreen ? 'Exit fullscreen' : 'Fullscreen'}
              </button>
            )}
          </nav>
        )}
      </header>
      {hasSales && <Sales />}
      {state.report && !hasSales && <p className="empty">There are no sales to show.</p>}
      {hasSales && state.canAsk && (
        <button type="button" className="ask primary" onClick={ask}>
          Ask about this
        </button>
      )}
      <p className="notice" role="status" data-tone={state.notice?.tone}>
        {state.notice?.text}
      </p>
    </main>
  )
}
