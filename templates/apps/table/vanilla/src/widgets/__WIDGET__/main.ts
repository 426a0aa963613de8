import { fill, find, fromTemplate } from '../../lib/dom'
import type { Run } from '../../schema'
import { resubmit, type State, setFilter, sortBy, store } from './app'
import { COLUMNS, emptyTextOf, orderOf, startOf, summaryOf, visibleRuns } from './table'
import './style.css'

const filter = find<HTMLInputElement>('input')
filter.oninput = () => setFilter(filter.value)
for (const { column } of COLUMNS) find(`#${column} button`).onclick = () => sortBy(column)

function render(state: State): void {
  const runs = visibleRuns(state)
  fill({
    summary: state.runs ? summaryOf(state) : '',
    empty: emptyTextOf(state),
    notice: state.notice?.text ?? '',
  })
  find('.notice').dataset.tone = state.notice?.tone
  filter.hidden = !state.runs
  find('.empty').hidden = !state.runs || runs.length > 0
  find('table').hidden = runs.length === 0
  for (const { column } of COLUMNS) find(`#${column}`).ariaSort = orderOf(column, state)
  find('tbody').replaceChildren(...runs.map((run) => renderRun(run, state)))
}

function renderRun(run: Run, state: State): Node {
  const row = fromTemplate('#run', {
    flow: run.flow,
    error: run.error ?? '',
    status: run.status,
    started: startOf(run, state),
  })
  find('.badge', row).dataset.status = run.status
  const button = find<HTMLButtonElement>('button', row)
  button.disabled = state.pending.includes(run.id)
  button.onclick = () => resubmit(run.id)
  if (run.status !== 'failed') button.remove()
  return row
}

const unsubscribe = store.subscribe(render)

if (import.meta.hot) {
  import.meta.hot.accept()
  import.meta.hot.dispose(unsubscribe)
}
