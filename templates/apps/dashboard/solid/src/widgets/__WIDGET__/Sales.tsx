import { Index, type JSX, onCleanup, onMount, Show } from 'solid-js'
import { useStore } from '../../lib/use-store'
import { showRegion, store } from './app'
import { mountChart } from './chart'
import { count, money, rowsOf, tilesOf } from './figures'

export function Sales(): JSX.Element {
  const state = useStore(store)
  let chart!: HTMLDivElement
  onMount(() => onCleanup(mountChart(chart)))

  return (
    <>
      <dl>
        <Index each={tilesOf(state())}>
          {(tile) => (
            <div>
              <dt>{tile().label}</dt>
              <dd>{tile().value}</dd>
            </div>
          )}
        </Index>
      </dl>
      <div class="figures">
        <div
          ref={chart}
          class="chart"
          role="img"
          aria-label="A bar chart of the revenue in the table"
        />
        <table>
          <thead>
            <tr>
              <th>{state().region ? 'Country' : 'Region'}</th>
              <th class="number">Revenue</th>
              <th class="number">Orders</th>
            </tr>
          </thead>
          <tbody>
            <Index each={rowsOf(state())}>
              {(row) => (
                <tr>
                  <th scope="row">
                    <Show when={!state().region} fallback={row().name}>
                      <button type="button" onClick={() => showRegion(row().name)}>
                        {row().name}
                      </button>
                    </Show>
                  </th>
                  <td class="number">{money(row().revenue, state())}</td>
                  <td class="number">{count(row().orders, state())}</td>
                </tr>
              )}
            </Index>
          </tbody>
        </table>
      </div>
    </>
  )
}
