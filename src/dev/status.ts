import { isDeepStrictEqual } from 'node:util'
import type { ToolThrow } from '../project/index.js'
import { formatPlace } from '../system/index.js'
import type { DevEvent, DevLog, DevProblem } from './session.js'

export type ListName = 'tools' | 'resources' | 'prompts'
export const LIST_NAMES: ListName[] = ['tools', 'resources', 'prompts']

/** Who found a problem. Where several see the same widget broken, the earliest here speaks. */
const FINDERS = ['config', 'server', 'watchdog', 'hot', 'thrown', 'build'] as const
type Finder = (typeof FINDERS)[number]

const KEPT_THROWS = 100

/** What is broken now and what has just changed, for the terminal, the preview and the clients. */
export class DevStatus {
  /** The last things that the server's tools threw, for `run`. */
  thrown: ToolThrow[] = []
  #found: { finder: Finder; problem: DevProblem }[] = []
  readonly #listeners = new Set<(event: DevEvent) => void>()

  constructor(
    readonly log: DevLog,
    private readonly tellClients: (list: ListName) => void,
  ) {}

  /** Those of the code itself. What a widget threw belongs to one load, whose frame shows it. */
  lastingProblems(): DevProblem[] {
    return this.problems(FINDERS.filter((name) => name !== 'thrown'))
  }

  problems(finders: readonly Finder[] = FINDERS): DevProblem[] {
    const ranked = finders.flatMap((name) => this.#found.filter(({ finder }) => finder === name))
    return ranked
      .map(({ problem }) => problem)
      .filter((problem, index, all) => all.findIndex((p) => isSamePart(p, problem)) === index)
  }

  problemFoundBy(finder: Finder, widget: string): DevProblem | undefined {
    return this.#found.find((f) => f.finder === finder && f.problem.widget === widget)?.problem
  }

  /** Replaces what `finder` last said of a widget, or with `widget` undefined, of the server. */
  setProblem(finder: Finder, widget: string | undefined, problem: DevProblem | undefined): void {
    const before = [this.problems(), this.lastingProblems()]
    const index = this.#found.findIndex((f) => f.finder === finder && f.problem.widget === widget)
    if (index >= 0) this.#found.splice(index, 1)
    if (problem) this.#found.push({ finder, problem })
    this.#found = this.#found.filter((f) => !this.#followsFromConfig(f.finder, f.problem))
    const after = this.problems()
    if (isDeepStrictEqual(before, [after, this.lastingProblems()])) return
    if (problem && after.includes(problem)) this.log.problem(problem)
    this.emit({ type: 'problems-changed' })
  }

  /** A build reads the config anew, and so does the first widget that is opened. */
  #followsFromConfig(finder: Finder, { file }: DevProblem): boolean {
    const config = this.#found.find(({ problem }) => problem.isConfig)?.problem
    if (!config) return false
    return finder === 'build' || (finder === 'hot' && (file === undefined || file === config.file))
  }

  toolThrew(problem: DevProblem, text: string): void {
    const latest = { text, place: formatPlace(problem), time: Date.now() }
    this.thrown = [...this.thrown, latest].slice(-KEPT_THROWS)
    this.log.problem(problem)
  }

  forgetWidget(widget: string): void {
    for (const finder of FINDERS) this.setProblem(finder, widget, undefined)
  }

  serverChanged(lists: ListName[]): void {
    for (const list of lists) this.tellClients(list)
    this.emit({ type: 'server-changed' })
  }

  emit(event: DevEvent): void {
    for (const listener of this.#listeners) listener(event)
  }

  subscribe(listener: (event: DevEvent) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }
}

/** The server runs on under a broken config, and can break by itself. */
function isSamePart(one: DevProblem, other: DevProblem): boolean {
  return one.widget === other.widget && one.isConfig === other.isConfig
}
