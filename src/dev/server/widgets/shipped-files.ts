import { dirname, normalize } from 'node:path'
import { splitMap } from '../../../build/index.js'
import type { Project } from '../../../project/index.js'
import { uriOf, type Widget } from '../../../project/index.js'
import { isInside } from '../../../system/index.js'
import type { DevStatus } from '../../status.js'
import { oneAtATime } from '../one-at-a-time.js'
import type { Builder, BuildOutcome } from './builder.js'
import { problemPage } from './problem-page.js'

interface Entry {
  widget: Widget
  isStale: boolean
  wasEdited?: boolean
  outcome?: BuildOutcome
  /** The source files of the last good build. */
  files: Set<string>
  readers: ((outcome: BuildOutcome) => void)[]
}

export interface ShippedFilesOptions {
  project(): Project
  builder: Builder
  status: DevStatus
  /** How long saves must have paused before a build starts that nobody is waiting for. */
  quietMs: number
  onBuilt(widget: Widget, files: string[], isRebuild: boolean): void
}

/** Widgets that nobody has touched are built only to find their errors, so they wait for a break. */
const BREAK_MS = 5000
const SOURCE_FILE = /\.([cm]?[jt]sx?|json|css|s[ac]ss|less|html|vue|svelte)$/

/** Keeps each widget's single file current, in memory, one build at a time. */
export class ShippedFiles {
  #entries = new Map<string, Entry>()
  #building: Entry | undefined
  #savedDuringBuild = new Set<string>()
  #isClosed = false
  #pause: NodeJS.Timeout | undefined
  #untilBreak: NodeJS.Timeout | undefined
  readonly #work = oneAtATime(() => this.#buildWhatIsDue())

  constructor(private readonly options: ShippedFilesOptions) {}

  setWidgets(widgets: Widget[], quietMs: number): void {
    const entryOf = (widget: Widget): Entry => {
      const known = this.#entries.get(widget.name)
      if (known?.widget.html === widget.html) return Object.assign(known, { widget })
      return { widget, isStale: true, files: new Set(), readers: [] }
    }
    const before = [...this.#entries.values()]
    this.#entries = new Map(widgets.map((widget) => [widget.name, entryOf(widget)]))
    for (const entry of before) {
      if (this.#entries.get(entry.widget.name) === entry) continue
      this.#answer(entry, { problem: { widget: entry.widget.name, message: 'It was removed.' } })
    }
    this.#buildAfter(quietMs)
  }

  /** The file as it would ship, or while the widget is broken, a page that says why. */
  async html(widget: Widget): Promise<string> {
    return pageOf(await this.outcome(widget))
  }

  outcome(widget: Widget): Promise<BuildOutcome> {
    const entry = this.#entries.get(widget.name)
    if (!entry) return Promise.reject(new Error(`The widget ${widget.name} was removed.`))
    if (entry.outcome && !entry.isStale && entry !== this.#building) {
      return Promise.resolve(entry.outcome)
    }
    void this.#work()
    return new Promise((resolve) => entry.readers.push(resolve))
  }

  fileChanged(file: string): void {
    if (this.#building) this.#savedDuringBuild.add(file)
    const touched = [...this.#entries.values()].filter((entry) => isTouchedBy(entry, file))
    for (const entry of touched) entry.isStale = entry.wasEdited = true
    // Any save puts builds off, so that they do not compete with a reload.
    this.#buildAfter(this.options.quietMs)
    clearTimeout(this.#untilBreak)
    this.#untilBreak = setTimeout(() => {
      this.#untilBreak = undefined
      void this.#work()
    }, BREAK_MS).unref()
  }

  rebuildAll(): void {
    for (const entry of this.#entries.values()) entry.isStale = true
    this.options.builder.stop()
    this.#buildAfter(this.options.quietMs)
  }

  close(): void {
    this.#isClosed = true
    clearTimeout(this.#pause)
    this.#entries.clear()
    this.options.builder.stop()
  }

  #buildAfter(quietMs: number): void {
    clearTimeout(this.#pause)
    this.#pause = setTimeout(() => {
      this.#pause = undefined
      void this.#work()
    }, quietMs)
  }

  async #buildWhatIsDue(): Promise<void> {
    for (let entry = this.#next(); entry; entry = this.#next()) await this.#build(entry)
  }

  /** First what is being read, then what was edited, then what was never built. */
  #next(): Entry | undefined {
    if (this.#isClosed) return undefined
    const stale = [...this.#entries.values()].filter(({ isStale }) => isStale)
    const awaited = stale.find(({ readers }) => readers.length > 0)
    if (awaited || this.#pause) return awaited
    const edited = stale.find(({ outcome, wasEdited }) => outcome || wasEdited)
    return edited ?? (this.#untilBreak ? undefined : stale[0])
  }

  async #build(entry: Entry): Promise<void> {
    const { project, builder, status, onBuilt } = this.options
    const { widget, outcome: before } = entry
    entry.isStale = false
    this.#building = entry
    this.#savedDuringBuild = new Set()
    const outcome = await builder.build(project(), widget)
    this.#building = undefined
    if (this.#entries.get(widget.name) !== entry) return
    if ('files' in outcome) entry.files = new Set(outcome.files.map(normalize))
    const isOutdated = [...this.#savedDuringBuild].some((file) =>
      isTouchedBy({ ...entry, outcome }, file),
    )
    entry.isStale ||= isOutdated
    if (entry.isStale) return

    entry.outcome = outcome
    status.setProblem('build', widget.name, 'problem' in outcome ? outcome.problem : undefined)
    for (const warning of warningsOf(outcome)) {
      if (!warningsOf(before).includes(warning)) status.log.warn(warning)
    }
    this.#answer(entry, outcome)
    const isRebuild = before !== undefined && pageOf(before) !== pageOf(outcome)
    if ('files' in outcome) onBuilt(widget, [...entry.files], isRebuild)
    if (isRebuild) status.emit({ type: 'widget-built', widget: widget.name, uri: uriOf(widget) })
  }

  #answer(entry: Entry, outcome: BuildOutcome): void {
    for (const resolve of entry.readers.splice(0)) resolve(outcome)
  }
}

/** A failed build does not say which files it read, so any source file may be the one to mend it. */
function isTouchedBy({ widget, files, outcome }: Entry, file: string): boolean {
  const isBroken = outcome !== undefined && 'problem' in outcome
  return (
    files.has(file) || isInside(dirname(widget.html), file) || (isBroken && SOURCE_FILE.test(file))
  )
}

function warningsOf(outcome: BuildOutcome | undefined): string[] {
  return outcome && 'warnings' in outcome ? outcome.warnings : []
}

function pageOf(outcome: BuildOutcome): string {
  return 'html' in outcome ? splitMap(outcome.html).plain : problemPage(outcome.problem)
}
