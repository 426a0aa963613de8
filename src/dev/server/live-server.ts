import { posixRelative } from '../../system/index.js'
import type { DevProblem } from '../session.js'
import { type DevStatus, LIST_NAMES } from '../status.js'
import { keepTypes } from './keep-types.js'
import { loadVersion } from './load-version.js'
import { oneAtATime } from './one-at-a-time.js'
import type { ProjectSource } from './project-source.js'
import type { ServerThread } from './thread.js'
import type { ThreadPool } from './thread-pool.js'
import type { Lists, LoadOptions, LoadOutcome } from './thread-protocol.js'
import { STUCK_AFTER_SECONDS } from './watchdog.js'

/** Clients that hear of the new tools are served before their types are made. */
const TYPES_DELAY_MS = 100
/** How a load fails when the last version holds something that `dev` could not see. */
const IS_TAKEN =
  /^(?!Cannot find|(Reference|Type|Syntax)Error).*(EADDRINUSE|ELOCKED|\block(ed)?\b)/is

export interface LiveServerOptions {
  pool: ThreadPool
  status: DevStatus
  shellEnv: NodeJS.ProcessEnv
  hotUpdates: boolean
  /** Asked at each load, since a save to the Vite config replaces it. */
  source(): ProjectSource
}

/**
 * The last good version of the user's server. A new one takes over only once it has answered.
 * But a version that holds what only one can hold is stopped before the next one runs.
 */
export class LiveServer {
  #thread: ServerThread | undefined
  #lists: Lists = {}
  #savedFiles = new Set<string>()
  #outdated = new AbortController()
  #mustStopFirst = false
  #loading: Promise<void> | undefined
  readonly #loadLatest = oneAtATime(() => this.#load())

  constructor(private readonly options: LiveServerOptions) {}

  /** Between two versions, it waits for the next. `undefined` if none has loaded. */
  async current(): Promise<ServerThread | undefined> {
    let awaited: Promise<void> | undefined
    while (!this.#thread && awaited !== this.#loading) {
      awaited = this.#loading
      await awaited
    }
    return this.#thread
  }

  reload(savedFile?: string): Promise<void> {
    if (savedFile) this.#savedFiles.add(savedFile)
    this.#outdated.abort()
    this.#loading = this.#loadLatest()
    return this.#loading
  }

  /** Stops the last version first, whatever it holds. */
  restart(): Promise<void> {
    this.#mustStopFirst = true
    return this.reload()
  }

  async #load(): Promise<void> {
    const { pool, status, source } = this.options
    const startedAt = performance.now()
    const thread = await pool.take()
    const saved = [...this.#savedFiles]
    this.#savedFiles.clear()
    this.#outdated = new AbortController()
    const { signal } = this.#outdated
    const { project, compiler } = source()
    const owner = {
      crashed: (problem: DevProblem) => this.#crashed(thread, problem),
      died: (problem: DevProblem) => this.#died(thread, problem),
      stuck: (isStuck: boolean, tools: string[]) => this.#stuck(thread, isStuck, tools),
      toolThrew: (problem: DevProblem, text: string) => status.toolThrew(problem, text),
    }
    const load = (): Promise<LoadOutcome> =>
      loadVersion(thread, this.#loadOptions(), compiler, owner, signal)
    const takesTurns = this.#thread && (this.#mustStopFirst || this.#thread.holdsResources)
    this.#mustStopFirst = false
    const outcome = await (takesTurns ? this.#loadInPlaceOfLast(load) : load())

    if ('problem' in outcome) {
      if (thread.holdsResources) await thread.makeWay()
      else pool.release(thread)
      pool.warmUp()
      if (this.#thread && !takesTurns && IS_TAKEN.test(outcome.problem.message)) {
        this.#mustStopFirst = true
        for (const file of saved) this.#savedFiles.add(file)
        return this.#load()
      }
      if (!this.#thread) this.#lists = {}
      // Halfway through a branch switch the code is often broken. Only the last word counts.
      if (!signal.aborted) status.setProblem('server', undefined, outcome.problem)
      return
    }
    if (takesTurns) pool.warmUp()
    this.#swapIn(thread, outcome.lists)
    const [first, ...others] = saved.map((file) => posixRelative(project.root, file))
    if (first === undefined) return
    const files = others.length > 0 ? `${first} and ${others.length} more` : first
    status.log.event('server reload', files, `${Math.round(performance.now() - startedAt)} ms`)
  }

  /** Code that does not even compile costs the last version nothing. */
  async #loadInPlaceOfLast(load: () => Promise<LoadOutcome>): Promise<LoadOutcome> {
    const problem = await this.options.source().compiler.findProblem()
    if (problem) return { problem }
    const last = this.#thread
    this.#thread = undefined
    this.options.status.setProblem('watchdog', undefined, undefined)
    await last?.makeWay()
    return load()
  }

  #swapIn(thread: ServerThread, lists: Lists): void {
    const { pool, status, source } = this.options
    const changed = LIST_NAMES.filter((name) => !lists[name] || lists[name] !== this.#lists[name])
    const previous = this.#thread
    this.#thread = thread
    this.#lists = lists
    status.setProblem('watchdog', undefined, undefined)
    status.setProblem('server', undefined, undefined)
    status.serverChanged(changed)
    if (previous) pool.release(previous)
    const { tools } = lists
    if (tools && changed.includes('tools')) {
      const { root } = source().project
      setTimeout(
        () => keepTypes(root, { tools: JSON.parse(tools) }, status),
        TYPES_DELAY_MS,
      ).unref()
    }
  }

  #crashed(thread: ServerThread, problem: DevProblem): void {
    if (thread === this.#thread) this.options.status.setProblem('server', undefined, problem)
  }

  /** It is left running while it is the latest: long work and a breakpoint look the same. */
  #stuck(thread: ServerThread, isStuck: boolean, tools: string[]): void {
    if (thread !== this.#thread) {
      if (isStuck) void thread.stop('The server was stuck, and has been replaced.')
      return
    }
    const where = tools.length > 0 ? `, in a call of ${tools.join(' or ')}` : ''
    const message =
      `The server has answered nothing for ${STUCK_AFTER_SECONDS} s${where}. ` +
      'Look for an endless loop. A save replaces it.'
    this.options.status.setProblem(
      'watchdog',
      undefined,
      isStuck ? { widget: undefined, message } : undefined,
    )
  }

  /** Out of memory, for instance. It is not loaded again unasked, since it could die for ever. */
  #died(thread: ServerThread, problem: DevProblem): void {
    if (thread !== this.#thread) return
    this.options.status.setProblem('watchdog', undefined, undefined)
    this.#crashed(thread, { ...problem, message: `${problem.message}\nSave to start it again.` })
    this.#thread = undefined
    this.#lists = {}
  }

  #loadOptions(): LoadOptions {
    const { source, shellEnv, hotUpdates } = this.options
    const { project, compiler } = source()
    const fixedUris = Object.entries(project.entries).flatMap(([name, { uri }]) =>
      uri === undefined ? [] : [{ name, uri }],
    )
    return { entry: compiler.entry, shellEnv, fixedUris, hotUpdates }
  }
}
