import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { formatPlace } from '../system/index.js'

/** Leads the stack frames of one bundled script back to the source. */
export class StackMap {
  readonly #frame: RegExp
  #map: TraceMap | undefined

  /** `script` is how a frame's address ends. Without a map, no frame has a place. */
  constructor(
    script: string,
    private readonly readMap: (() => string) | undefined,
  ) {
    this.#frame = new RegExp(String.raw`${script}:(\d+):(\d+)`, 'g')
  }

  traced(stack: string): string {
    return stack.replace(this.#frame, (frame, ...at) => this.#find(at) ?? frame)
  }

  /** The innermost frame that is the author's own, or else the innermost. */
  placeOf(stack: string): string | undefined {
    const places = [...stack.matchAll(this.#frame)].flatMap(([, ...at]) => this.#find(at) ?? [])
    const own = places.filter((place) => !place.includes('node_modules/'))
    return own.find((path) => !path.startsWith('../')) ?? own[0] ?? places[0]
  }

  #find([line, column]: unknown[]): string | undefined {
    if (!this.readMap || Number(line) < 1 || Number(column) < 1) return undefined
    this.#map ??= new TraceMap(this.readMap())
    const found = originalPositionFor(this.#map, { line: Number(line), column: Number(column) - 1 })
    if (found.source === null) return undefined
    return formatPlace({ file: found.source, line: found.line, column: found.column + 1 })
  }
}
