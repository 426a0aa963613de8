import { barChart } from 'chartist'
import 'chartist/styles.css'
import { showRegion, store } from './app'
import { money, rowsOf } from './figures'

/** Draws the chart in `element` and keeps it current. Returns a function that removes it. */
export function mountChart(element: HTMLElement): () => void {
  const chart = barChart(
    element,
    { series: [] },
    {
      low: 0,
      chartPadding: { top: 12, right: 0, bottom: 0, left: 0 },
      axisX: { showGrid: false, offset: 24 },
      axisY: {
        offset: 52,
        scaleMinSpace: 36,
        labelInterpolationFnc: (value) => money(Number(value), store.get(), true),
      },
    },
  )

  const unsubscribe = store.subscribe((state) => {
    const rows = rowsOf(state)
    element.dataset.level = state.region ? 'country' : 'region'
    const labels = rows.map(({ name }) => name)
    chart.update({ data: { labels, series: [rows.map(({ revenue }) => revenue)] } })
  })

  // The table's buttons do the same for the keyboard.
  element.onclick = ({ target }) => {
    const index = [...element.querySelectorAll('.ct-bar')].indexOf(target as Element)
    if (index >= 0 && !store.get().region) showRegion(rowsOf(store.get())[index].name)
  }

  return () => {
    unsubscribe()
    chart.destroy()
  }
}
