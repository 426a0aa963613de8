import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import type { McpServer } from '@modelcontextprotocol/server'
import {
  createDefaultImportMeta,
  createNodeImportMeta,
  type EvaluatedModuleNode,
  ModuleRunner,
} from 'vite/module-runner'
import { addEnvFile } from '../../../runtime/env-file.js'
import { factoryOf, NO_FACTORY } from '../../../runtime/factory.js'
import type { ServerFactory } from '../../../runtime/sdk.js'
import { onToolError } from '../../../runtime/tool-errors.js'
import type { WidgetListing } from '../../../runtime/widget-resource.js'
import { setWidgetUris } from '../../../runtime/widget-uri.js'
import { messageOf, ownPath } from '../../../system/index.js'
import { asWritten } from '../../as-written.js'
import type { DevProblem } from '../../session.js'
import type { LoadOptions, LoadOutcome, MainApi } from '../thread-protocol.js'
import { addDevEntries } from './dev-entries.js'
import { readLists } from './read-lists.js'
import { thrownProblem } from './thrown-problem.js'

/** Packages that keep nothing of the code that used them. Node cannot unload any other. */
const INERT_PACKAGES = [
  '/node_modules/@modelcontextprotocol/',
  '/node_modules/zod/',
  pathToFileURL(ownPath('dist')).href,
]

/** One evaluation of the user's server code. */
export class ServerVersion {
  readonly #runner: ModuleRunner
  #module: Record<string, unknown> = {}
  #lastCrash: unknown
  #failLoad: ((error: unknown) => void) | undefined

  constructor(
    private readonly root: string,
    private readonly options: LoadOptions,
    private readonly main: Pick<MainApi, 'fetchModule' | 'crashed' | 'toolThrew'>,
  ) {
    this.#runner = new ModuleRunner({
      transport: { invoke: main.fetchModule, timeout: 0 },
      hmr: false,
      sourcemapInterceptor: 'prepareStackTrace',
      // Node's `import.meta.resolve` costs a loader thread, so it is set up only when called.
      createImportMeta: (path) => ({
        ...createDefaultImportMeta(path),
        resolve: (id, parent) => createNodeImportMeta(path).resolve(id, parent),
      }),
    })
  }

  async load(): Promise<LoadOutcome> {
    const crash = new Promise<never>((_resolve, reject) => {
      this.#failLoad = reject
    })
    try {
      return await Promise.race([this.#evaluate(), crash])
    } catch (error) {
      return { problem: this.#problemOf(error) }
    } finally {
      this.#failLoad = undefined
    }
  }

  /** The user's factory, with `dev`'s entries added to each server. */
  factoryWith(widgets: WidgetListing[]): ServerFactory {
    return (context) =>
      this.#createServer(context, widgets).catch((error) => {
        this.crashed(error)
        throw error
      })
  }

  crashed(error: unknown): void {
    this.#lastCrash = error
    if (this.#failLoad) this.#failLoad(error)
    else this.main.crashed(this.#problemOf(error))
  }

  /** True if every package that it imported is inert. */
  async close(): Promise<boolean> {
    const packages = this.#modules().flatMap(({ meta }) =>
      meta && 'externalize' in meta && !isBuiltin(meta.externalize) ? [meta.externalize] : [],
    )
    await this.#runner.close()
    return packages.every((url) => INERT_PACKAGES.some((part) => url.includes(part)))
  }

  async #evaluate(): Promise<LoadOutcome> {
    const { entry, shellEnv, fixedUris } = this.options
    for (const name of Object.keys(process.env)) delete process.env[name]
    const env = addEnvFile({ ...shellEnv }, join(this.root, '.env'))
    Object.assign(process.env, { NODE_ENV: 'development' }, env)
    setWidgetUris(fixedUris)
    this.#module = await this.#runner.import(entry)
    const lists = await readLists(await this.#createServer({ era: 'legacy' }, []))
    // Node reports a rejection that nothing handled only once this turn is over.
    await nextTurn()
    return { lists }
  }

  async #createServer(context: unknown, widgets: WidgetListing[]): Promise<McpServer> {
    const server = await factoryOf(this.#module)(context)
    if (typeof server?.registerResource !== 'function') throw new TypeError(NO_FACTORY)
    onToolError(server, (error) => {
      const problem = this.#problemOf(error)
      // The SDK gives the client this message.
      if (error instanceof Error) Reflect.set(error, 'message', asWritten(error.message))
      if (error !== this.#lastCrash) this.main.toolThrew(problem, messageOf(error))
    })
    return addDevEntries(server, widgets, this.options.hotUpdates)
  }

  #problemOf(error: unknown): DevProblem {
    const files = this.#modules().flatMap(({ meta, file }) =>
      meta && 'code' in meta ? [file] : [],
    )
    return thrownProblem(this.root, error, files)
  }

  #modules(): EvaluatedModuleNode[] {
    return [...this.#runner.evaluatedModules.idToModuleMap.values()]
  }
}
