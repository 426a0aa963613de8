import type { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { RELAY_TOOL } from '../../../project/dev-additions.js'
import type { WidgetListing } from '../../../runtime/widget-resource.js'
import { removeHandWired } from '../../../runtime/with-widgets.js'

const ANY_OBJECT = z.looseObject({})
const PLACEHOLDER = 'mcp-app-placeholder'

/** These are only listed here. `dev` answers their calls and reads before they reach this thread. */
function answeredByDev(): never {
  throw new Error('mcp-app dev does not take this request as part of a batch.')
}

/** Adds the widgets and the relay tool to the lists of a server that the user's factory made. */
export function addDevEntries(
  server: McpServer,
  widgets: WidgetListing[],
  hotUpdates: boolean,
): McpServer {
  // A client keeps the capabilities that it saw at first, and the next save may add any of these.
  const { tools, resources, prompts } = server.server.getCapabilities()
  if (!tools) server.registerTool(PLACEHOLDER, {}, answeredByDev).remove()
  if (!prompts) server.registerPrompt(PLACEHOLDER, {}, answeredByDev).remove()
  if (!resources) server.registerResource(PLACEHOLDER, 'ui://none', {}, answeredByDev).remove()

  for (const { name, uri, ...listing } of widgets) {
    removeHandWired(server, uri)
    server.registerResource(name, uri, listing, answeredByDev)
  }
  if (hotUpdates) {
    const { name, ...tool } = RELAY_TOOL
    server.registerTool(name, { ...tool, inputSchema: ANY_OBJECT }, answeredByDev)
  }
  return server
}
