import type { McpServer, ReadResourceResult } from '@modelcontextprotocol/server'
import { NO_FACTORY } from './factory.js'
import type { Sdk, ServerFactory } from './sdk.js'
import type { WidgetConfig } from './widget-config.js'
import { widgetListing } from './widget-resource.js'
import { formatWidgetUri } from './widget-uri.js'

export interface BuiltWidget {
  name: string
  uri: string
  html: string
  config: WidgetConfig
}

/** Wraps the user's factory, so that each server that it makes also serves the widgets. */
export function withWidgets(
  factory: ServerFactory,
  widgets: BuiltWidget[],
  sdk: Sdk,
  publicUrl?: string,
): ServerFactory {
  // The factory runs once a request, so all that can be made ahead is made here.
  const resources = widgets.map((widget) => {
    const { uri, name, ...listing } = widgetListing(widget, publicUrl)
    const { mimeType, _meta } = listing
    const read = (asked: URL): ReadResourceResult => ({
      contents: [{ uri: asked.href, mimeType, text: widget.html, _meta }],
    })
    // Hosts cache the tool list, and with it the URI of an earlier build.
    const anyVersion = sdk.unlistedTemplate(formatWidgetUri(name, '{version}'))
    return { uri, name, listing, read, anyVersion }
  })

  return async (context) => {
    const server = await factory(context)
    if (typeof server?.registerResource !== 'function') throw new TypeError(NO_FACTORY)
    for (const { uri, name, listing, read, anyVersion } of resources) {
      removeHandWired(server, uri)
      server.registerResource(name, uri, listing, read)
      server.registerResource(name, anyVersion, listing, read)
    }
    return server
  }
}

/** An adopted project may still register its widget, from a file that this build does not ship. */
export function removeHandWired(server: McpServer, uri: string): void {
  // Neither SDK line has a public way to look a resource up.
  const registry = server as unknown as {
    _registeredResources?: Record<string, { remove(): void }>
  }
  registry._registeredResources?.[uri]?.remove()
}
