import type { JSX } from 'react'
import { useStore } from '../../lib/use-store'
import { resubmit, setFilter, sortBy, store } from './app'
import { COLUMNS, emptyTextOf, orderOf, startOf, summaryOf, visibleRuns } from './table'

export function Widget(): JSX.Element {
  const state = useStore(store)
  const runs = visibleRuns(state)

  return (
    <main>
      <header>
        <h1>Flow runs</h1>
        {state.runs && (
          <>
            <p className="muted">{summaryOf(state)}</p>
            <input
              type="search"
              aria-label="Filter runs"
              placeholder="Filter runs"
              value={state.filter}
              onChange={(event) => setFilter(event.currentTarget.value)}
            />
          </>
        )}
      </header>
      {runs.length > 0 && (
        <table>
          <thead>
            <tr>
              {COLUMNS.map(({ column, label }) => (
                <th key={column} aria-sort={orderOf(column, state)}>
                  <button type="button" onClick={() => sortBy(column)}>
                    {label}
                  </button>
                </th>
              ))}
              <th>
                <span className="unseen">Action</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {runs.map((run) => (
              <tr key={run.id}>
                <td className="flow">
                  <strong>{run.flow}</strong>
                  <p>{run.error}</p>
                </td>
                <td>
                  <span className="badge" data-status={run.status}>
                    {run.status}
                  </span>
                </td>
                <td className="started">{startOf(run, state)}</td>
                <td className="action">
                  {run.status === 'failed' && (
                    <button
                      type="button"
                      disabled={state.pending.includes(run.id)}
                      onClick={() => resubmit(run.id)}
                    >
                      Resubmit
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {state.runs && runs.length === 0 && <p className="empty">{emptyTextOf(state)}</p>}
      <p className="notice" role="status" data-tone={state.notice?.tone}>
        {state.notice?.text}
      </p>
    </main>
  )
}
