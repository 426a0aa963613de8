// Demo data. Replace the function with a query of your own.
import type { Report } from './schema'

const MARKETS = [
  { region: 'Americas', country: 'USA', size: 920 },
  { region: 'Americas', country: 'Canada', size: 260 },
  { region: 'Americas', country: 'Brazil', size: 210 },
  { region: 'Europe', country: 'Germany', size: 480 },
  { region: 'Europe', country: 'France', size: 350 },
  { region: 'Europe', country: 'Spain', size: 230 },
  { region: 'Asia', country: 'Japan', size: 410 },
  { region: 'Asia', country: 'India', size: 330 },
  { region: 'Africa', country: 'Nigeria', size: 170 },
  { region: 'Africa', country: 'Kenya', size: 120 },
]

const CHANNELS = [
  { channel: 'Online', share: 0.55, orderValue: 86 },
  { channel: 'Retail', share: 0.35, orderValue: 124 },
  { channel: 'Partners', share: 0.1, orderValue: 415 },
]

/** The figures drift with the clock, so that a refresh has something to show. */
export async function loadReport(): Promise<Report> {
  const now = new Date()
  const sales = MARKETS.flatMap(({ region, country, size }) =>
    CHANNELS.map(({ channel, share, orderValue }) => {
      const drift = 1 + 0.1 * Math.sin(now.getTime() / 60_000 + size * share)
      const orders = Math.round(size * share * drift)
      return { region, country, channel, orders, revenue: orders * orderValue }
    }),
  )
  return { sales, currency: 'USD', updatedAt: now.toISOString() }
}
