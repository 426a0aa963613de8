import type { Sale } from '../../schema'
import { describeTotals, type Total, totalOf, totalsBy } from '../../totals'
import type { State } from './app'

export function titleOf({ region }: State): string {
  return region ? `Sales in ${region}` : 'Sales by region'
}

export function channelsOf({ report }: State): string[] {
  return [...new Set(report?.sales.map(({ channel }) => channel))]
}

/** The chart's bars and the table's rows: regions, or the countries of one region. */
export function rowsOf(state: State): Total[] {
  return totalsBy(state.region ? 'country' : 'region', salesOf(state))
}

export function tilesOf(state: State): { label: string; value: string }[] {
  const { revenue, orders } = totalOf(salesOf(state))
  return [
    { label: 'Revenue', value: money(revenue, state) },
    { label: 'Orders', value: count(orders, state) },
    { label: 'Per order', value: money(orders && revenue / orders, state) },
  ]
}

export function questionOf(state: State): string {
  const figures = describeTotals(rowsOf(state), state.report?.currency ?? '')
  return `What stands out here? ${titleOf(state)}, ${state.channel || 'all channels'}:\n${figures}`
}

export function updatedOf({ report, host }: State): string {
  if (!report) return ''
  const time = new Date(report.updatedAt).toLocaleTimeString(host?.locale, {
    timeZone: host?.timeZone,
  })
  return `Last 30 days, as of ${time}`
}

export function money(amount: number, { report, host }: State, compact = false): string {
  if (!report) return ''
  return amount.toLocaleString(host?.locale, {
    style: 'currency',
    currency: report.currency,
    notation: compact ? 'compact' : 'standard',
    maximumFractionDigits: compact ? undefined : 0,
  })
}

export function count(amount: number, { host }: State): string {
  return amount.toLocaleString(host?.locale)
}

function salesOf({ report, channel, region }: State): Sale[] {
  return (report?.sales ?? []).filter(
    (sale) => (!channel || sale.channel === channel) && (!region || sale.region === region),
  )
}
