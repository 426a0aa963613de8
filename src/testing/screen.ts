import { hostWith } from '../hosts/index.js'
import { eventsOf, explainLoad, type ViewEvent } from '../sandbox/index.js'
import { type HeadlessView, Rest } from '../sandbox/node.js'
import { ProjectFault } from '../system/index.js'
import type { Chat, ChatCall } from './chat.js'
import { Patience } from './patience.js'
import { SourcePlaces } from './source-places.js'

/** Most widgets have connected by then, and need not be asked whether they ever will. */
const USUAL_CONNECT_MS = 1000

/** A widget that did not connect, or has stopped responding. */
export class BrokenWidget extends ProjectFault {
  constructor(
    readonly screen: Screen,
    readonly problem: string,
    readonly fix = '',
  ) {
    super([problem, ...screen.places.problemsIn(screen.view.events), fix].join('\n').trim())
  }
}

/** The page on which a chat shows its widget, with the ways to wait for that widget. */
export class Screen {
  readonly places: SourcePlaces
  #patience: Patience

  private constructor(
    readonly view: HeadlessView,
    private readonly rest: Rest,
    readonly chat: Chat,
  ) {
    this.places = new SourcePlaces(chat.resource.html)
    this.#patience = new Patience(view, rest)
    view.page.setDefaultTimeout(chat.timeout)
  }

  static async on(view: HeadlessView, chat: Chat): Promise<Screen> {
    return new Screen(view, await Rest.watch(view, { limitMs: chat.timeout }), chat)
  }

  get events(): ViewEvent[] {
    return this.view.events.map((event) => this.places.traced(event))
  }

  /** Loads the widget for `call`, and gives it the input. Throws, with the reason, if it does not connect. */
  async show(call: ChatCall): Promise<void> {
    const { view, chat } = this
    const { server, tool, settings, timeout } = chat
    const resource = { ...chat.resource, html: this.places.html }
    const options = { server, tool, resource, settings, profile: hostWith(chat.host, chat) }
    this.#patience = new Patience(view, this.rest)
    await view.mount({ ...options, callId: call.id, viewState: call.viewState })

    const isConnected = (): boolean => view.reached('initialized')
    const isLoaded = (): boolean => eventsOf(view.events, 'loaded').length > 0
    if (!(await view.until(isConnected, USUAL_CONNECT_MS)) && (await view.until(isLoaded, timeout)))
      await this.inTime(this.rest.until(isConnected), timeout)
    if (!isConnected()) {
      const { problem = '', fix } = explainLoad(view.events) ?? {}
      await view.close()
      throw new BrokenWidget(this, problem, fix)
    }
    await view.send('sendInput', call.input)
  }

  /** Resolves once the widget has drawn all that it got. It waits for no answer: a test may be holding one. */
  async drawn(): Promise<void> {
    await this.inTime(this.rest.settle({ isHeld: () => true, limitMs: 0 }))
  }

  /** The widget's accessibility tree. */
  snapshot(): Promise<string> {
    // Straight from its frame: on the way down to it, Playwright would start up in two more.
    const { frame = this.view.locator } = this.view
    return this.inTime(frame.locator('body').ariaSnapshot({ timeout: 0 }))
  }

  settle(limitMs: number): Promise<void> {
    return this.inTime(this.#patience.settle(limitMs), limitMs)
  }

  /** A widget in an endless loop answers nothing. `expectedMs` is how long `work` may wait by design. */
  async inTime<Result>(work: Promise<Result>, expectedMs = 0): Promise<Result> {
    let timer: NodeJS.Timeout | undefined
    const late = new Promise<never>((_, reject) => {
      const problem = 'The widget has stopped responding. Look for an endless loop.'
      timer = setTimeout(
        () => reject(new BrokenWidget(this, problem)),
        expectedMs + this.chat.timeout,
      )
    })
    return Promise.race([work, late]).finally(() => clearTimeout(timer))
  }
}
