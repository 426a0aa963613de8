import type { Sale } from './schema'

export interface Total {
  name: string
  revenue: number
  orders: number
}

export function totalOf(sales: Sale[], name = 'Total'): Total {
  return {
    name,
    revenue: sales.reduce((sum, sale) => sum + sale.revenue, 0),
    orders: sales.reduce((sum, sale) => sum + sale.orders, 0),
  }
}

export function totalsBy(key: 'region' | 'country', sales: Sale[]): Total[] {
  const names = [...new Set(sales.map((sale) => sale[key]))]
  return names.map((name) => {
    const own = sales.filter((sale) => sale[key] === name)
    return totalOf(own, name)
  })
}

/** The figures as lines of text, for the model. */
export function describeTotals(totals: Total[], currency: string): string {
  return totals
    .map(({ name, revenue, orders }) => `- ${name}: ${revenue} ${currency} from ${orders} orders`)
    .join('\n')
}
