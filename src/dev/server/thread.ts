import { setTimeout as delay } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import type { WidgetListing } from '../../runtime/widget-resource.js'
import { messageOf, ownPath } from '../../system/index.js'
import { connectThread, type Remote } from '../../system/rpc.js'
import { type McpRequest, messageIn, type Reply } from '../endpoint/exchange.js'
import type { DevProblem } from '../session.js'
import { endProcesses } from './end-processes.js'
import type { LoadOptions, LoadOutcome, MainApi, ThreadApi, ThreadData } from './thread-protocol.js'
import { watchThread } from './watchdog.js'

/** How long the next version waits for the calls of one that must make way for it. */
const LAST_CALLS_MS = 5000
const EXIT_HANDLERS_MS = 500

/** Whoever has loaded the thread's current version. */
export type ThreadOwner = Pick<MainApi, 'fetchModule' | 'crashed' | 'toolThrew'> & {
  died(problem: DevProblem): void
  /** It has stopped answering, in one of these tools if any, or answers again. */
  stuck(isStuck: boolean, tools: string[]): void
}

/** A worker thread that runs one version of the user's server. */
export class ServerThread {
  readonly #worker: Worker
  readonly #rpc: Remote<ThreadApi, MainApi>
  readonly #calls = new Map<number, { request: McpRequest; reply: Reply; ended: Promise<void> }>()
  readonly #childProcesses = new Set<number>()
  #owner: ThreadOwner | undefined
  #lastCallId = 0
  #holdings = 0
  #isStuck = false
  #stopWatching: (() => void) | undefined

  constructor(workerData: ThreadData) {
    const worker = new Worker(ownPath('dist/dev/server/worker/main.js'), { workerData })
    this.#worker = worker
    this.#rpc = connectThread<ThreadApi, MainApi>(
      worker,
      {
        fetchModule: async (payload) => {
          if (!this.#owner) throw new Error('This version of the server has been replaced.')
          return this.#owner.fetchModule(payload)
        },
        head: (id, status, headers) => void this.#calls.get(id)?.reply.head(status, headers),
        write: (id, chunk) => void this.#calls.get(id)?.reply.write(chunk),
        crashed: (problem) => this.#owner?.crashed(problem),
        toolThrew: (problem, text) => this.#owner?.toolThrew(problem, text),
        holding: (change) => {
          this.#holdings += change
        },
        childProcess: (pid, isRunning) => {
          if (isRunning) this.#childProcesses.add(pid)
          else this.#childProcesses.delete(pid)
        },
      },
      ['abort'],
    )
    worker.on('error', (error) => this.#died(messageOf(error)))
    worker.on('exit', (code) => this.#died(`it exited with code ${code}`))
  }

  get isAlive(): boolean {
    return !this.#rpc.$closed
  }

  get isStuck(): boolean {
    return this.#isStuck
  }

  /** Whether it has a child process, a port or a native addon, which the next version may need. */
  get holdsResources(): boolean {
    return this.#holdings > 0 || this.#childProcesses.size > 0
  }

  async load(options: LoadOptions, owner: ThreadOwner): Promise<LoadOutcome> {
    this.#owner = owner
    const outcome = await this.#rpc
      .load(options)
      .catch((error) => ({ problem: { widget: undefined, message: messageOf(error) } }))
    if (this.isAlive) {
      this.#stopWatching ??= watchThread(
        () => this.#rpc.ping(),
        (isStuck) => this.#setStuck(isStuck),
      )
    }
    return outcome
  }

  async answer(
    request: McpRequest,
    widgets: WidgetListing[],
    reply: Reply,
    signal: AbortSignal,
  ): Promise<void> {
    if (signal.aborted) return
    const id = ++this.#lastCallId
    // A handler that never returns must not hold the thread once its client has gone.
    const ended = new Promise<void>((resolve, reject) => {
      this.#rpc.answer(id, request, widgets).then(resolve, reject)
      signal.addEventListener('abort', () => {
        if (this.isAlive) void this.#rpc.abort(id)
        resolve()
      })
    })
    this.#calls.set(id, { request, reply, ended })
    await ended.finally(() => this.#calls.delete(id))
  }

  /** Resolves when the calls that are in flight now have ended. */
  async drained(): Promise<void> {
    await Promise.allSettled([...this.#calls.values()].map(({ ended }) => ended))
  }

  /** True if the thread is as good as new. */
  unload(): Promise<boolean> {
    this.#owner = undefined
    return this.#rpc.unload().catch(() => false)
  }

  /** Ends the version as a process would end, so that all it holds is free for the next. */
  async makeWay(): Promise<void> {
    const within = (ms: number, task: Promise<unknown>): Promise<unknown> =>
      Promise.race([task.catch(() => {}), delay(ms)])
    if (!this.#isStuck && this.isAlive) {
      await within(LAST_CALLS_MS, this.drained())
      this.#owner = undefined
      if (this.isAlive) await within(EXIT_HANDLERS_MS, this.#rpc.runExitHandlers())
    }
    await this.stop('The server was stopped, to make way for its next version.')
  }

  async stop(reason = 'The server was stopped.'): Promise<void> {
    this.#owner = undefined
    this.#rpc.$close(new Error(reason))
    this.#stopWatching?.()
    // Timers and sockets end with the thread. Its processes do not, and only it can reap them.
    await this.#endChildProcesses()
    await this.#worker.terminate()
    // Code that keeps a process alive may have started another in the meantime.
    await this.#endChildProcesses()
  }

  #endChildProcesses(): Promise<void> {
    const pids = [...this.#childProcesses]
    this.#childProcesses.clear()
    return endProcesses(pids)
  }

  #setStuck(isStuck: boolean): void {
    this.#isStuck = isStuck
    const tools = [...this.#calls.values()]
      .map(({ request }) => messageIn(request))
      .flatMap(({ method, params }) => (method === 'tools/call' ? [String(params?.name)] : []))
    this.#owner?.stuck(isStuck, [...new Set(tools)])
  }

  #died(cause: string): void {
    const message = `The server stopped: ${cause}`
    const owner = this.#owner
    void this.stop(message)
    owner?.died({ widget: undefined, message })
  }
}
