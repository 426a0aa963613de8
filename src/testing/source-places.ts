import { MAPPED_SCRIPT, splitMap } from '../build/index.js'
import { describeProblem, type ViewEvent } from '../sandbox/index.js'
import { StackMap } from './stack-map.js'

/** Finds where in the source a page's errors were thrown. A page without a map has no places. */
export class SourcePlaces {
  /** The page to show: the browser has no use for the map. */
  readonly html: string
  readonly #map: StackMap

  constructor(html: string) {
    const { named, readMap } = splitMap(html)
    this.html = named
    this.#map = new StackMap(MAPPED_SCRIPT, readMap)
  }

  /** The event, with the frames of its stack at their places in the source. */
  traced(event: ViewEvent): ViewEvent {
    if (!('stack' in event) || event.stack === undefined) return event
    return { ...event, stack: this.#map.traced(event.stack) }
  }

  /** `text`, and the innermost of the event's frames that is the author's own. */
  withPlace(text: string, event: ViewEvent): string {
    const place = 'stack' in event && this.#map.placeOf(event.stack ?? '')
    return place ? `${text} (${place})` : text
  }

  problemsIn(events: readonly ViewEvent[]): string[] {
    return events.flatMap((event) => {
      const problem = describeProblem(event)
      return problem === undefined ? [] : this.withPlace(problem, event)
    })
  }
}
