import { formatMoney } from '../../money'
import type { CostCenter, Line } from '../../schema'
import type { State } from './app'

export const STEPS = ['Choose', 'Review', 'Receipt'] as const
export type Step = (typeof STEPS)[number]

export function departmentsOf({ form }: State): string[] {
  return [...new Set(form?.costCenters.map(({ department }) => department))]
}

export function costCentersOf({ form, department }: State): CostCenter[] {
  return form?.costCenters.filter((center) => center.department === department) ?? []
}

export function chargedTo(state: State): string {
  const center = costCentersOf(state).find(({ code }) => code === state.costCenter)
  return center ? `${center.department}, ${center.name} (${center.code})` : ''
}

/** The prices here are only for show: the server prices the order itself. */
export function linesOf({ form, quantities }: State): Line[] {
  return (form?.products ?? []).flatMap(({ sku, name, priceCents }) => {
    const qty = Number(quantities[sku] ?? 0)
    return qty > 0 ? [{ sku, name, qty, cents: qty * priceCents }] : []
  })
}

export function totalOf(state: State): string {
  const cents = linesOf(state).reduce((sum, line) => sum + line.cents, 0)
  return money(cents, state)
}

/** What the user must mend before the review, if anything. */
export function objectionTo(state: State): string | undefined {
  for (const { sku, name, maxQty } of state.form?.products ?? []) {
    const qty = Number(state.quantities[sku] ?? 0)
    if (!Number.isInteger(qty) || qty < 0 || qty > maxQty) return `${name}: enter 0 to ${maxQty}.`
  }
  if (linesOf(state).length === 0) return 'Choose at least one product.'
  if (!state.costCenter) return 'Choose a cost centre.'
}

export function money(cents: number, { form, host }: State): string {
  return form ? formatMoney(cents, form.currency, host?.locale) : ''
}

export function timeOf(at: string, { host }: State): string {
  const timeZone = host?.timeZone
  return new Date(at).toLocaleString(host?.locale, {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone,
  })
}
