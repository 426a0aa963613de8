// Demo data. Replace the two functions with calls to your own system.
import type { Catalog, Order, Receipt } from './schema'

export async function loadCatalog(): Promise<Catalog> {
  return {
    currency: 'EUR',
    products: [
      { sku: 'PAPER-A4', name: 'A4 paper, 500 sheets', priceCents: 590, maxQty: 50 },
      { sku: 'PEN-BLUE', name: 'Blue pens, box of 20', priceCents: 840, maxQty: 50 },
      { sku: 'NOTES-76', name: 'Sticky notes, 12 pads', priceCents: 1120, maxQty: 50 },
      { sku: 'TONER-BK', name: 'Black toner', priceCents: 7490, maxQty: 10 },
    ],
    costCenters: [
      { code: 'CC-1100', name: 'Platform', department: 'Engineering' },
      { code: 'CC-1200', name: 'Research', department: 'Engineering' },
      { code: 'CC-2100', name: 'Field sales', department: 'Sales' },
      { code: 'CC-2200', name: 'Events', department: 'Sales' },
      { code: 'CC-3100', name: 'Accounting', department: 'Finance' },
    ],
  }
}

/** Small orders are approved at once. For others, the demo's approver takes half a minute. */
export async function loadApprovals(order: Order): Promise<Receipt['history']> {
  const after = (seconds: number): string =>
    new Date(Date.parse(order.placedAt) + seconds * 1000).toISOString()
  const placed = { at: after(0), text: 'Order placed' }
  if (order.totalCents <= 5000) return [placed, { at: after(0), text: 'Approved automatically' }]
  const sent = { at: after(0), text: 'Sent to the budget owner' }
  const approved = { at: after(30), text: 'Approved by the budget owner' }
  return Date.parse(approved.at) <= Date.now() ? [placed, sent, approved] : [placed, sent]
}
