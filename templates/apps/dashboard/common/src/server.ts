import { registerAppTool } from '@modelcontextprotocol/ext-apps/server'
import { McpServer } from '@modelcontextprotocol/server'
import { widgetUri } from 'create-mcp-app/server'
import { loadReport } from './data'
import { Report } from './schema'
import { describeTotals, totalsBy } from './totals'

// This runs once for each request, so state belongs outside it.
export default function createServer(): McpServer {
  const server = new McpServer({ name: '__NAME__', version: '1.0.0' })

  registerAppTool(
    server,
    'show_sales',
    {
      title: 'Show sales',
      description: 'Shows the sales of the last 30 days by region, as a live chart.',
      outputSchema: Report,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      _meta: { ui: { resourceUri: widgetUri('sales') } },
    },
    async () => {
      const report = await loadReport()
      // The model reads the text, and the widget draws the data.
      return { content: [{ type: 'text', text: describe(report) }], structuredContent: report }
    },
  )

  server.registerTool(
    'refresh_sales',
    {
      title: 'Refresh sales',
      description: 'Gives the open dashboard the latest figures.',
      outputSchema: Report,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      // Hosts hide this tool from the model.
      _meta: { ui: { visibility: ['app'] } },
    },
    async () => {
      const report = await loadReport()
      return { content: [{ type: 'text', text: describe(report) }], structuredContent: report }
    },
  )

  return server
}

function describe({ sales, currency }: Report): string {
  if (sales.length === 0) return 'There were no sales in the last 30 days.'
  return `Sales of the last 30 days:\n${describeTotals(totalsBy('region', sales), currency)}`
}
