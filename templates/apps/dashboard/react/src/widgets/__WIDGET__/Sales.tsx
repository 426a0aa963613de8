import type { JSX } from 'react'
import { useStore } from '../../lib/use-store'
import { showRegion, store } from './app'
import { mountChart } from './chart'
import { count, money, rowsOf, tilesOf } from './figures'

function chartRef(element: HTMLElement | null): (() => void) | undefined {
  return element ? mountChart(element) : undefined
}

export function Sales(): JSX.Element {
  const state = useStore(store)

  return (
    <>
      <dl>
        {tilesOf(state).map(({ label, value }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className="figures">
        <div
          ref={chartRef}
          className="chart"
          role="img"
          aria-label="A bar chart of the revenue in the table"
        />
        <table>
          <thead>
            <tr>
              <th>{state.region ? 'Country' : 'Region'}</th>
              <th className="number">Revenue</th>
              <th className="number">Orders</th>
            </tr>
          </thead>
          <tbody>
            {rowsOf(state).map(({ name, revenue, orders }) => (
              <tr key={name}>
                <th scope="row">
                  {state.region ? (
                    name
                  ) : (
                    <button type="button" onClick={() => showRegion(name)}>
                      {name}
                    </button>
                  )}
                </th>
                <td className="number">{money(revenue, state)}</td>
                <td className="number">{count(orders, state)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  )
}
