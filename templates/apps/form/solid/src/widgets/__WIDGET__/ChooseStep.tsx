import { For, type JSX } from 'solid-js'
import { useStore } from '../../lib/use-store'
import type { Product } from '../../schema'
import { addQuantity, review, setCostCenter, setDepartment, setQuantity, store } from './app'
import { costCentersOf, departmentsOf, money, totalOf } from './order'

export function ChooseStep(props: { products: Product[] }): JSX.Element {
  const state = useStore(store)

  return (
    <section>
      <ul class="products">
        <For each={props.products}>
          {(product) => (
            <li>
              <p>
                {product.name} <span class="muted">{money(product.priceCents, state())}</span>
              </p>
              <button
                type="button"
                aria-label={`Fewer: ${product.name}`}
                onClick={() => addQuantity(product, -1)}
              >
                −
              </button>
              <input
                type="number"
                min={0}
                max={product.maxQty}
                placeholder="0"
                aria-label={`Quantity: ${product.name}`}
                value={state().quantities[product.sku] ?? ''}
                onInput={(event) => setQuantity(product.sku, event.currentTarget.value)}
              />
              <button
                type="button"
                aria-label={`More: ${product.name}`}
                onClick={() => addQuantity(product, 1)}
              >
                +
              </button>
            </li>
          )}
        </For>
      </ul>
      <div class="fields">
        <label>
          Department
          <select onChange={(event) => setDepartment(event.currentTarget.value)}>
            <option value="">Choose…</option>
            <For each={departmentsOf(state())}>
              {(name) => <option selected={name === state().department}>{name}</option>}
            </For>
          </select>
        </label>
        <label>
          Cost centre
          <select
            disabled={!state().department}
            onChange={(event) => setCostCenter(event.currentTarget.value)}
          >
            <option value="">Choose…</option>
            <For each={costCentersOf(state())}>
              {({ code, name }) => (
                <option value={code} selected={code === state().costCenter}>
                  {name}
                </option>
              )}
            </For>
          </select>
        </label>
      </div>
      <footer>
        <p>
          Total <strong>{totalOf(state())}</strong>
        </p>
        <button type="button" class="primary" onClick={review}>
          Review order
        </button>
      </footer>
    </section>
  )
}
