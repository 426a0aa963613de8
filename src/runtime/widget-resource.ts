import { createHash } from 'node:crypto'
import type { WidgetConfig } from './widget-config.js'

export const WIDGET_MIME_TYPE = 'text/html;profile=mcp-app'

/** A widget's entry in `resources/list`. Its read item carries the same `mimeType` and `_meta`. */
export interface WidgetListing {
  uri: string
  name: string
  title?: string
  description?: string
  mimeType: string
  _meta: Record<string, unknown>
}

export function widgetListing(
  { name, uri, config }: { name: string; uri: string; config: WidgetConfig },
  publicUrl?: string,
): WidgetListing {
  const { title, description, ...settings } = config
  // Directories want a policy even when it is empty.
  const csp = { connectDomains: [], resourceDomains: [], ...settings.csp }
  return {
    uri,
    name,
    title,
    description,
    mimeType: WIDGET_MIME_TYPE,
    _meta: {
      ui: {
        prefersBorder: true,
        ...settings,
        csp,
        ...(publicUrl && { domain: claudeDomain(publicUrl) }),
      },
      // ChatGPT has left assets blocked when only `ui.csp` named them.
      'openai/widgetCSP': {
        connect_domains: csp.connectDomains,
        resource_domains: csp.resourceDomains,
        frame_domains: csp.frameDomains,
      },
      // No one value suits both hosts, so ChatGPT gets its own under the alias that it reads.
      ...(publicUrl && { 'openai/widgetDomain': new URL(publicUrl).origin }),
    },
  }
}

/** Claude hashes the connector URL exactly as it was entered, trailing slash included. */
export function claudeDomain(connectorUrl: string): string {
  const hash = createHash('sha256').update(connectorUrl).digest('hex')
  return `${hash.slice(0, 32)}.claudemcpcontent.com`
}
