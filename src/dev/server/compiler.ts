import { normalize } from 'node:path'
import {
  DevEnvironment,
  type EnvironmentModuleNode,
  type HotPayload,
  type HotUpdateOptions,
  normalizePath,
  resolveConfig,
} from 'vite'
import { widgetViteConfig } from '../../build/index.js'
import type { Project } from '../../project/index.js'
import { type PlainPaths, plainPaths } from '../../project/index.js'
import { ownPackage } from '../../system/index.js'
import type { DevProblem } from '../session.js'
import type { FileEvent } from '../watcher.js'
import { leaveToNode } from './commonjs.js'
import { type CompileError, compileProblem, isNotFound } from './compile-problem.js'
import type { ModuleAnswer } from './thread-protocol.js'

const VITE_EVENTS = { add: 'create', change: 'update', unlink: 'delete' } as const

/** Turns server code into modules for the worker, with the user's aliases and plugins. */
export class ServerCompiler {
  /** An import led nowhere, so any new file may be the one that it meant. */
  #lacksFile = false

  private constructor(
    private readonly project: Project,
    private readonly paths: PlainPaths,
    private readonly environment: DevEnvironment,
  ) {}

  /** One environment is all that it takes. A whole Vite server would slow the start. */
  static async create(project: Project): Promise<ServerCompiler> {
    const paths = plainPaths(project.root)
    const config = await resolveConfig(
      {
        ...widgetViteConfig(project),
        logLevel: 'silent',
        plugins: [paths.plugin],
        ssr: { external: [ownPackage.name] },
        // The runner asks for one module after another. This compiles them side by side.
        environments: { ssr: { dev: { preTransformRequests: true } } },
        server: {
          // Modules go only to our own thread, never to a browser.
          fs: { strict: false },
          perEnvironmentStartEndDuringDev: true,
          perEnvironmentWatchChangeDuringDev: true,
        },
      },
      'serve',
    )
    const environment = new DevEnvironment('ssr', config, { hot: false })
    await environment.init()
    return new ServerCompiler(project, paths, environment)
  }

  /** The server's entry, as the module runner must ask for it. */
  get entry(): string {
    return this.#idOf(this.project.serverEntry)
  }

  /** The Vite config and the files that it imports. */
  get configFiles(): string[] {
    return this.environment.config.configFileDependencies.map(normalize)
  }

  get sourceFiles(): string[] {
    const ids = [...this.environment.moduleGraph.fileToModulesMap.keys()]
    return ids.map((id) => normalize(this.paths.toReal(id)))
  }

  /** Compiles the server ahead of the thread that will ask for it. That thread reports any fault. */
  warmUp(): void {
    void this.environment.warmupRequest(this.entry)
  }

  async fetchModule(payload: HotPayload): Promise<ModuleAnswer> {
    const answer = await this.environment.hot.handleInvoke(payload)
    if ('result' in answer) return { result: leaveToNode(answer.result) }
    const error: CompileError = answer.error
    this.#lacksFile ||= isNotFound(error)
    const [specifier, importer] = payload.type === 'custom' ? payload.data.data : []
    const problem = compileProblem(this.project, error, specifier, importer)
    return { error: { message: problem.message, problem } }
  }

  /** Why the server does not compile, found without running any of it. */
  async findProblem(): Promise<DevProblem | undefined> {
    const { environment } = this
    const urls = new Set([this.entry])
    for (const url of urls) {
      try {
        await environment.transformRequest(url)
      } catch (error) {
        // An import that leads nowhere may be an optional one.
        if (isNotFound(error as CompileError) && url !== this.entry) continue
        return compileProblem(this.project, error as CompileError, url, undefined)
      }
      const node = await environment.moduleGraph.getModuleByUrl(url)
      for (const imported of node?.importedModules ?? []) urls.add(imported.url)
    }
    return undefined
  }

  /** Forgets what the event outdates. True if the server must load again. */
  async fileChanged(event: FileEvent, file: string): Promise<boolean> {
    const { moduleGraph, pluginContainer } = this.environment
    const id = this.#idOf(file)
    await pluginContainer.watchChange(id, { event: VITE_EVENTS[event] })
    const isUsed = id === this.entry || moduleGraph.fileToModulesMap.has(id)
    if (event === 'change') {
      moduleGraph.onFileChange(id)
      return isUsed
    }
    const mayMend = event === 'add' && this.#lacksFile
    if (!isUsed && !mayMend) {
      const importers = this.#importersByGlob(event, id)
      for (const importer of importers) moduleGraph.invalidateModule(importer)
      return importers.length > 0
    }
    // Imports may resolve differently once a file has come or gone.
    moduleGraph.invalidateAll()
    this.#lacksFile = false
    return true
  }

  close(): Promise<void> {
    return this.environment.close()
  }

  #idOf(file: string): string {
    return this.paths.toPlain(normalizePath(file))
  }

  /** Only Vite's own plugin knows the patterns of `import.meta.glob`. */
  #importersByGlob(event: FileEvent, file: string): EnvironmentModuleNode[] {
    const { environment } = this
    const hook = environment.plugins.find(({ name }) => name === 'vite:import-glob')?.hotUpdate
    if (typeof hook !== 'function') return []
    const update: Partial<HotUpdateOptions> = { type: VITE_EVENTS[event], file, modules: [] }
    const importers = hook.call({ environment } as never, update as HotUpdateOptions)
    return (importers as EnvironmentModuleNode[] | undefined) ?? []
  }
}
