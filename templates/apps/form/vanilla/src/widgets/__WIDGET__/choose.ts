import { fill, find, fromTemplate } from '../../lib/dom'
import type { Product } from '../../schema'
import { addQuantity, type State, setCostCenter, setDepartment, setQuantity } from './app'
import { costCentersOf, departmentsOf, money, totalOf } from './order'

const list = find('.products')
const department = find<HTMLSelectElement>('#department')
const costCenter = find<HTMLSelectElement>('#cost-center')
department.onchange = () => setDepartment(department.value)
costCenter.onchange = () => setCostCenter(costCenter.value)

let listed: Product[] | undefined

export function renderChoose(state: State): void {
  const products = state.form?.products ?? []
  // The rows are made once, so that a field keeps the focus while the user types.
  if (products !== listed) list.replaceChildren(...products.map(productRow))
  listed = products
  products.forEach(({ sku, priceCents }, index) => {
    const row = list.children[index]
    fill({ price: money(priceCents, state) }, row)
    const input = find<HTMLInputElement>('input', row)
    const typed = state.quantities[sku] ?? ''
    if (input.value !== typed) input.value = typed
  })

  const departments = departmentsOf(state).map((name) => new Option(name))
  const centers = costCentersOf(state).map(({ code, name }) => new Option(name, code))
  setOptions(department, departments, state.department)
  setOptions(costCenter, centers, state.costCenter)
  fill({ total: totalOf(state) }, find('#Choose'))
}

function productRow(product: Product): Node {
  const row = fromTemplate('#product', { name: product.name })
  const input = find<HTMLInputElement>('input', row)
  input.max = String(product.maxQty)
  input.oninput = () => setQuantity(product.sku, input.value)
  find('.fewer', row).onclick = () => addQuantity(product, -1)
  find('.more', row).onclick = () => addQuantity(product, 1)
  for (const control of row.querySelectorAll('[aria-label]'))
    control.ariaLabel += `: ${product.name}`
  return row
}

function setOptions(select: HTMLSelectElement, options: HTMLOptionElement[], value: string): void {
  select.replaceChildren(new Option('Choose…', ''), ...options)
  select.value = value
  select.disabled = options.length === 0
}
