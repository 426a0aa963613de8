import { randomUUID } from 'node:crypto'
import { registerAppTool } from '@modelcontextprotocol/ext-apps/server'
import { McpServer } from '@modelcontextprotocol/server'
import { callerOf, widgetUri } from 'create-mcp-app/server'
import { z } from 'zod'
import { loadApprovals, loadCatalog } from './data'
import { formatMoney } from './money'
import { findOrder, placeOrder } from './orders'
import { OrderForm, OrderRequest, Receipt } from './schema'

// This runs once for each request, so state belongs outside it.
export default function createServer(): McpServer {
  const server = new McpServer({ name: '__NAME__', version: '1.0.0' })

  registerAppTool(
    server,
    'order_office_supplies',
    {
      title: 'Order office supplies',
      description:
        'Opens a form to order office supplies. Nothing is ordered until it is confirmed.',
      outputSchema: OrderForm,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      _meta: { ui: { resourceUri: widgetUri('order-form') } },
    },
    async () => {
      const form: OrderForm = { ...(await loadCatalog()), draftId: randomUUID() }
      // The model reads the text, and the widget draws the data.
      return { content: [{ type: 'text', text: describeForm(form) }], structuredContent: form }
    },
  )

  server.registerTool(
    'place_order',
    {
      title: 'Place an order',
      description: 'Places a binding order. Call it only once the user has confirmed the order.',
      inputSchema: OrderRequest,
      outputSchema: Receipt,
      annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    },
    async (request, context) => {
      const order = await placeOrder(request, callerOf(context)?.id)
      const receipt: Receipt = { ...order, history: await loadApprovals(order) }
      return { content: [{ type: 'text', text: describe(receipt) }], structuredContent: receipt }
    },
  )

  server.registerTool(
    'order_status',
    {
      title: 'Check an order',
      description: "Gives an order's receipt, with its approval history.",
      inputSchema: z.object({ orderId: z.string().describe('From place_order.') }),
      outputSchema: Receipt,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    },
    async ({ orderId }, context) => {
      const order = await findOrder(orderId, callerOf(context)?.id)
      const receipt: Receipt = { ...order, history: await loadApprovals(order) }
      return { content: [{ type: 'text', text: describe(receipt) }], structuredContent: receipt }
    },
  )

  return server
}

function describeForm({ products, costCenters, currency, draftId }: OrderForm): string {
  return [
    'Products:',
    ...products.map((p) => `- ${p.sku}: ${p.name}, ${formatMoney(p.priceCents, currency)}`),
    'Cost centres:',
    ...costCenters.map(({ code, name, department }) => `- ${code}: ${department}, ${name}`),
    `Nothing is ordered yet. The draftId for place_order is ${draftId}.`,
  ].join('\n')
}

function describe(receipt: Receipt): string {
  const { number, orderId, totalCents, currency, costCenter, lines, history } = receipt
  return [
    `Order ${number} (orderId ${orderId}): ${formatMoney(totalCents, currency)} on ${costCenter}.`,
    ...lines.map(({ qty, name }) => `- ${qty} × ${name}`),
    ...history.map(({ at, text }) => `${at}: ${text}`),
  ].join('\n')
}
