import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { type DevState, findProject, type Project, sdkLineOf } from '../../project/index.js'
import { messageOf, posixRelative } from '../../system/index.js'
import { answerWith, type McpRequest, messageIn, type Reply } from '../endpoint/exchange.js'
import type { Backend } from '../endpoint/index.js'
import type { DevStatus } from '../status.js'
import type { FileEvent, Watcher } from '../watcher.js'
import { LiveServer } from './live-server.js'
import { oneAtATime } from './one-at-a-time.js'
import {
  configProblem,
  isCode,
  isSetupFile,
  loadSource,
  type ProjectSource,
} from './project-source.js'
import { ThreadPool } from './thread-pool.js'
import { LiveWidgets } from './widgets/live-widgets.js'

/** The first client is served before the watcher and the spare thread take their turn. */
const SETTLE_MS = 100
/** A server that hangs at import must not keep the save that mends it from being seen. */
const LATEST_WATCH_MS = 1000

/** Runs the user's project, and follows their saves. */
export class ProjectBackend implements Backend {
  readonly started: Promise<void>
  readonly #server: LiveServer
  readonly #widgets: LiveWidgets
  readonly #reconfigure = oneAtATime(() => this.#loadSetup())
  readonly #warn = (error: unknown): void => this.status.log.warn(messageOf(error))
  /** The widgets' imports that wait for the watcher to start. */
  readonly #toWatch: string[] = []
  #watcher: Watcher | undefined
  #savedSetupFile: string | undefined
  /** The file whose save broke the config, until that is mended. */
  #brokenSetupFile: string | undefined
  #saves = Promise.resolve()
  #isClosed = false

  static async start(cwd: string, status: DevStatus, hotUpdates: boolean): Promise<Backend> {
    // Copied before Vite, or the user's config, adds to it.
    const shellEnv = { ...process.env }
    const { root, manifest } = await findProject(cwd)
    process.chdir(root)
    // The thread imports the SDK while this one imports Vite.
    const pool = new ThreadPool({ root, sdkLine: sdkLineOf(manifest) })
    pool.warmUp()
    try {
      const source = await loadSource(root)
      const { project } = source
      if (!project.otherServer && project.serverOption !== false) {
        return new ProjectBackend(source, pool, status, shellEnv, hotUpdates)
      }
      await Promise.all([pool.close(), source.compiler.close()])
      const { WidgetsBackend } = await import('./outside/index.js')
      return await WidgetsBackend.start(project, { status, shellEnv, hotUpdates })
    } catch (error) {
      await pool.close()
      throw error
    }
  }

  private constructor(
    private source: ProjectSource,
    private readonly pool: ThreadPool,
    private readonly status: DevStatus,
    shellEnv: NodeJS.ProcessEnv,
    hotUpdates: boolean,
  ) {
    const shared = { status, shellEnv, hotUpdates }
    this.#server = new LiveServer({ ...shared, pool, source: () => this.source })
    this.#widgets = new LiveWidgets({
      ...shared,
      project: () => this.project,
      watch: (files) => {
        if (this.#watcher) this.#watcher.include(files)
        else this.#toWatch.push(...files)
      },
    })
    this.started = this.#start()
  }

  get project(): Project {
    return this.source.project
  }

  async answer(request: McpRequest, reply: Reply, signal: AbortSignal): Promise<void> {
    await this.started
    if (!this.#widgets.owns(request)) {
      const listsResources =
        Array.isArray(request.body) || messageIn(request).method === 'resources/list'
      const listings = listsResources ? await this.#widgets.catalog.listings() : []
      const thread = await this.#server.current()
      if (thread) return thread.answer(request, listings, reply, signal)
    }
    return answerWith(await this.#widgets.handler(), request, reply, signal)
  }

  shippedHtml(uri: string): Promise<string | undefined> {
    return this.started.then(() => this.#widgets.shippedHtml(uri))
  }

  async stateOf(uri: string | undefined): Promise<Pick<DevState, 'widget' | 'problem'>> {
    await this.started
    await this.#saves
    return uri === undefined ? {} : this.#widgets.stateOf(uri)
  }

  restart(): void {
    this.#reconfigure().catch(this.#warn)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([
      this.pool.close(),
      this.#watcher?.close(),
      this.#widgets.close(),
      this.source.compiler.close(),
    ])
  }

  async #start(): Promise<void> {
    this.source.compiler.warmUp()
    const scanned = this.#widgets.catalog.rescan().catch(this.#warn)
    const loaded = Promise.all([this.#server.reload(), scanned])
    const settled = Promise.race([loaded, delay(LATEST_WATCH_MS)]).then(() => delay(SETTLE_MS))
    void settled.then(() => this.#watch())
    await loaded
    this.#watchImports()
  }

  async #watch(): Promise<void> {
    const { Watcher } = await import('../watcher.js')
    if (this.#isClosed) return
    // Not before now, as it would slow the start.
    keepHeapsSmall()
    const onEvent = (event: FileEvent, file: string): void => {
      const taken = this.#fileChanged(event, file).catch(this.#warn)
      this.#saves = this.#saves.then(() => taken)
    }
    this.#watcher = new Watcher(this.project.root, performance.timeOrigin, onEvent, this.status.log)
    this.#watcher.include(this.#toWatch.splice(0))
    this.#watchImports()
    this.pool.warmUp()
  }

  async #fileChanged(event: FileEvent, file: string): Promise<void> {
    if (isSetupFile(this.source, file)) {
      this.#savedSetupFile = file
      return this.#reconfigure()
    }
    await Promise.all([this.#widgets.fileChanged(event, file), this.#followInServer(event, file)])
    if (this.#brokenSetupFile && isCode(file))
      await this.#fileChanged('change', this.#brokenSetupFile)
  }

  async #followInServer(event: FileEvent, file: string): Promise<void> {
    const isServerCode = await this.source.compiler.fileChanged(event, file)
    if (!isServerCode && file !== join(this.project.root, '.env')) return
    await this.#server.reload(file)
    this.#watchImports()
  }

  async #loadSetup(): Promise<void> {
    // The old compiler stays open: the last good version may still import a module through it.
    const before = this.source
    const { root } = before.project
    const file = this.#savedSetupFile
    const saved = file && posixRelative(root, file)
    this.#savedSetupFile = undefined
    try {
      this.source = await loadSource(root)
    } catch (error) {
      this.#brokenSetupFile = file ?? this.#brokenSetupFile
      if (!saved) this.status.log.warn('Nothing was restarted, since the config does not load.')
      return this.status.setProblem('config', undefined, await configProblem(error, root, saved))
    }
    this.#brokenSetupFile = undefined
    this.status.setProblem('config', undefined, undefined)
    if (this.project.port !== before.project.port) {
      this.status.log.warn('The new port takes effect when you start dev again.')
    }
    this.pool.renew({ root, sdkLine: this.project.sdkLine })
    const last = await this.#server.current()
    await Promise.all([
      saved ? this.#server.reload() : this.#server.restart(),
      this.#widgets.reconfigure(),
    ])
    const now = await this.#server.current()
    if (now && now !== last) this.status.log.event('restart', saved)
    else
      this.status.log.warn(
        `The server does not load, so ${now ? 'its last good version still answers' : 'none is running'}.`,
      )
    this.#watchImports()
    this.pool.warmUp()
  }

  #watchImports(): void {
    const { compiler } = this.source
    this.#watcher?.include([...compiler.configFiles, ...compiler.sourceFiles])
  }
}

/**
 * V8 sizes its heaps for a server that has the machine to itself. On Node 24 the young generation
 * of each of dev's three threads would grow past 100 MB, and garbage to four times what is live.
 */
function keepHeapsSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1')
  setFlagsFromString('--heap-growing-percent=50')
}
