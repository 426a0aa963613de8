import { createHash, randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { loadCatalog } from './data'
import { type Catalog, type Line, Order, type OrderRequest } from './schema'
import { storage } from './storage'

/** An order as it is stored. When its shape changes, raise `format` and read both. */
const Stored = z.object({ format: z.literal(1), owner: z.string().optional(), order: Order })
type Stored = z.infer<typeof Stored>

/** `owner` is the signed-in user's id, where the server has sign-in. */
export async function placeOrder(request: OrderRequest, owner?: string): Promise<Order> {
  const { items, costCenter, draftId = randomUUID() } = request
  const catalog = await loadCatalog()
  if (!catalog.costCenters.some(({ code }) => code === costCenter)) {
    throw new Error(`There is no cost centre ${costCenter}.`)
  }
  const lines = price(items, catalog)

  // The same draft always gives the same id, and storage keeps only the first order for an id.
  const orderId = createHash('sha256')
    .update(`${draftId}:${owner ?? ''}`)
    .digest('hex')
    .slice(0, 32)
  const order: Order = {
    orderId,
    number: `PO-${orderId.slice(0, 10).toUpperCase()}`,
    lines,
    totalCents: lines.reduce((sum, line) => sum + line.cents, 0),
    currency: catalog.currency,
    costCenter,
    placedAt: new Date().toISOString(),
  }
  await storage.add(orderId, JSON.stringify({ format: 1, owner, order } satisfies Stored))

  const kept = await findOrder(orderId, owner)
  if (!isDeepStrictEqual(choicesOf(kept), choicesOf(order))) {
    throw new Error(
      `This form has already placed order ${kept.number}. Open a new one to order more.`,
    )
  }
  return kept
}

export async function findOrder(orderId: string, owner?: string): Promise<Order> {
  // The id becomes a file's name, so nothing else may pass for one.
  const text = /^[0-9a-f]{32}$/.test(orderId) ? await storage.get(orderId) : undefined
  const stored = text === undefined ? undefined : Stored.safeParse(JSON.parse(text))
  if (stored?.success === false) {
    throw new Error(`Order ${orderId} is stored in a format that this server cannot read.`)
  }
  // Someone else's order gets the same answer as one that does not exist.
  if (!stored || stored.data.owner !== owner) throw new Error(`There is no order ${orderId}.`)
  return stored.data.order
}

function price(items: OrderRequest['items'], { products }: Catalog): Line[] {
  if (new Set(items.map(({ sku }) => sku)).size < items.length) {
    throw new Error('List each product only once.')
  }
  return items.map(({ sku, qty }) => {
    const product = products.find((product) => product.sku === sku)
    if (!product) throw new Error(`There is no product ${sku}.`)
    if (qty > product.maxQty) throw new Error(`Order at most ${product.maxQty} of ${sku}.`)
    return { sku, name: product.name, qty, cents: qty * product.priceCents }
  })
}

function choicesOf({ lines, costCenter }: Order): unknown {
  return [costCenter, new Map(lines.map(({ sku, qty }) => [sku, qty]))]
}
