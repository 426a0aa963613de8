type DisplayMode = 'inline' | 'fullscreen' | 'pip'
type Permission = 'camera' | 'microphone' | 'geolocation' | 'clipboardWrite'

/**
 * What a widget asks of its host. It goes in `widget.config.ts`, beside the widget's `index.html`.
 *
 * @example
 * export default { csp: { resourceDomains: ['https://cdn.example.com'] } } satisfies WidgetConfig
 */
export interface WidgetConfig {
  title?: string
  description?: string
  /** The outside origins that the widget uses, each with its scheme. Hosts block all others. */
  csp?: {
    /** For `fetch` and sockets. */
    connectDomains?: string[]
    /** For scripts, styles, images, fonts and media. */
    resourceDomains?: string[]
    frameDomains?: string[]
    baseUriDomains?: string[]
  }
  permissions?: Partial<Record<Permission, Record<string, never>>>
  /** Whether the host should draw a border around the widget. Default: true. */
  prefersBorder?: boolean
  availableDisplayModes?: DisplayMode[]
  preferredDisplayMode?: DisplayMode
}
