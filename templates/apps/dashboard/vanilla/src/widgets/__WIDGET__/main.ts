import { fill, find, fromTemplate } from '../../lib/dom'
import type { Total } from '../../totals'
import { ask, type State, setChannel, showRegion, store, toggleFullscreen } from './app'
import { mountChart } from './chart'
import { channelsOf, count, money, rowsOf, tilesOf, titleOf, updatedOf } from './figures'
import './style.css'

const body = find('tbody')
const filter = find<HTMLSelectElement>('select')
filter.onchange = () => setChannel(filter.value)
find('#back').onclick = () => showRegion()
find('#expand').onclick = toggleFullscreen
find('.ask').onclick = ask

let shape: string | undefined

function render(state: State): void {
  const rows = rowsOf(state)
  fill({
    title: titleOf(state),
    updated: updatedOf(state),
    expand: state.fullscreen ? 'Exit fullscreen' : 'Fullscreen',
    level: state.region ? 'Country' : 'Region',
    notice: state.notice?.text ?? '',
  })
  find('.notice').dataset.tone = state.notice?.tone
  find('main').classList.toggle('fullscreen', Boolean(state.fullscreen))
  find('nav').hidden = !state.report
  find('#back').hidden = !state.region
  find('#expand').hidden = !state.canExpand
  find('dl').hidden = rows.length === 0
  find('.figures').hidden = rows.length === 0
  find('.empty').hidden = !state.report || rows.length > 0
  find('.ask').hidden = !state.canAsk || rows.length === 0
  find('dl').replaceChildren(...tilesOf(state).map((tile) => fromTemplate('#tile', tile)))
  renderControls(rows, state)
  rows.forEach(({ revenue, orders }, index) => {
    fill({ revenue: money(revenue, state), orders: count(orders, state) }, body.children[index])
  })
}

/** A refresh that changes only numbers leaves the controls, and the focus, where they are. */
function renderControls(rows: Total[], state: State): void {
  const channels = channelsOf(state)
  const next = JSON.stringify([channels, state.region, rows.map(({ name }) => name)])
  if (next === shape) return
  shape = next
  filter.replaceChildren(
    new Option('All channels', ''),
    ...channels.map((name) => new Option(name)),
  )
  filter.value = state.channel
  body.replaceChildren(...rows.map(({ name }) => renderRow(name, state)))
}

function renderRow(name: string, { region }: State): Node {
  const row = fromTemplate('#row', { name })
  const button = find('button', row)
  if (region) button.replaceWith(name)
  else button.onclick = () => showRegion(name)
  return row
}

const unsubscribe = store.subscribe(render)
const removeChart = mountChart(find('.chart'))

if (import.meta.hot) {
  import.meta.hot.accept()
  import.meta.hot.dispose(() => {
    unsubscribe()
    removeChart()
  })
}
