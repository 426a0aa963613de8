import { isText, type JsonObject } from './json.js'
import { createOutbox } from './outbox.js'
import type { Widget, WidgetApp } from './types.js'

export function createModelContext(
  app: WidgetApp,
  connected: Promise<unknown>,
): [tell: Widget['tellModel'], flush: () => void] {
  let latest: { text?: string; data?: JsonObject } | undefined
  const [schedule, flush] = createOutbox('model context', read, (params) =>
    app.updateModelContext(params),
  )

  /** Some hosts give the model only the text of an update, so each update has some. */
  function read() {
    const takes = app.getHostCapabilities()?.updateModelContext
    if (!takes || !latest) return undefined
    const { text, data } = latest
    const words = text?.trim() ? text : (JSON.stringify(data) ?? 'Nothing to report.')
    return {
      content: [{ type: 'text' as const, text: words }],
      structuredContent: takes.structuredContent && data,
    }
  }

  // What was told before the handshake has had nowhere to go.
  void connected.then(() => latest && schedule())
  function tell(context: Parameters<Widget['tellModel']>[0]): void {
    latest = isText(context) ? { text: context } : context
    schedule()
  }
  return [tell, flush]
}
