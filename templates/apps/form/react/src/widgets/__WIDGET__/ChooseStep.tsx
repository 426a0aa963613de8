import type { JSX } from 'react'
import { useStore } from '../../lib/use-store'
import type { Product } from '../../schema'
import { addQuantity, review, setCostCenter, setDepartment, setQuantity, store } from './app'
import { costCentersOf, departmentsOf, money, totalOf } from './order'

export function ChooseStep({ products }: { products: Product[] }): JSX.Element {
  const state = useStore(store)

  return (
    <section>
      <ul className="products">
        {products.map((product) => (
          <li key={product.sku}>
            <p>
              {product.name} <span className="muted">{money(product.priceCents, state)}</span>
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
              value={state.quantities[product.sku] ?? ''}
              onChange={(event) => setQuantity(product.sku, event.currentTarget.value)}
            />
            <button
              type="button"
              aria-label={`More: ${product.name}`}
              onClick={() => addQuantity(product, 1)}
            >
              +
            </button>
          </li>
        ))}
      </ul>
      <div className="fields">
        <label>
          Department
          <select
            value={state.department}
            onChange={(event) => setDepartment(event.currentTarget.value)}
          >
            <option value="">Choose…</option>
            {departmentsOf(state).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Cost centre
          <select
            value={state.costCenter}
            disabled={!state.department}
            onChange={(event) => setCostCenter(event.currentTarget.value)}
          >
            <option value="">Choose…</option>
            {costCentersOf(state).map(({ code, name }) => (
              <option key={code} value={code}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <footer>
        <p>
          Total <strong>{totalOf(state)}</strong>
        </p>
        <button type="button" className="primary" onClick={review}>
          Review order
        </button>
      </footer>
    </section>
  )
}
