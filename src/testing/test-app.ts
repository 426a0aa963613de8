import type { Client, Tool } from '@modelcontextprotocol/client'
import { type AppServer, startAppServer } from '../build/index.js'
import { type HostProfile, PROFILES, QUIRKS, STATE_ROUTES } from '../hosts/index.js'
import {
  chooseSavedResult,
  loadProject,
  loadProjectIfAny,
  namedResultsOf,
  readSavedResults,
  type SavedResult,
  standInsOf,
} from '../project/index.js'
import type { CallControls, ViewResource } from '../sandbox/index.js'
import { type HeadlessHost, startHeadlessHost } from '../sandbox/node.js'
import type { ServerAddress } from '../system/index.js'
import { type Chat, type ChatCall, newCall } from './chat.js'
import { namedServer, withSettings } from './named-server.js'
import {
  type AppOptions,
  type CallOptions,
  checkChoices,
  type OpenOptions,
  type SavedOptions,
} from './options.js'
import { Screen } from './screen.js'
import { type Reachable, ServerConnection } from './server-connection.js'
import { TestWidget } from './test-widget.js'
import { type ToolResult, withText } from './tool-result.js'

const DEFAULT_TIMEOUT_MS = 15_000

/** Gets a tool's page, with its source map where there is one. */
export type ReadWidget = (
  server: ServerConnection,
  tool: Tool,
  host: HostProfile,
) => Promise<ViewResource>

/**
 * Builds the project into a temporary folder, and runs its server on a free port.
 * With `url` or `stdio`, and in a project of widgets alone, the tools are another server's.
 *
 * @example
 * const app = await startApp()
 * const widget = await app.open('list_flow_runs')
 * await widget.frame.getByRole('button', { name: 'Resubmit' }).click()
 * await app.close()
 */
export async function startApp(options: AppOptions = {}): Promise<TestApp> {
  return (await startAppWithServer(options)).app
}

/** @internal For `run`, which also asks the server's process what its tools threw. */
export async function startAppWithServer(
  options: AppOptions,
  { traced = false } = {},
): Promise<{ app: TestApp; server: AppServer }> {
  const named = namedServer(options)
  const project = await (named ? loadProjectIfAny(options.root) : loadProject(options.root))
  const saved =
    project && options.savedResults !== false ? await readSavedResults(project.root) : []
  const mappedPages = new Map<string, string>()
  const readWidget: ReadWidget = async (connection, tool, host) => {
    const { html, meta } = await connection.readWidget(tool, host)
    return { html: mappedPages.get(html) ?? html, meta }
  }
  const server = project
    ? await startAppServer(project, { named, env: options.env, mappedPages, traced })
    : { address: named as ServerAddress, widgets: [] }
  const app = new TestApp(
    { ...server, address: withSettings(server.address, options) },
    saved,
    options,
    readWidget,
  )
  // A server that is down fails here, and not in each test.
  if (!server.launched) await app.client()
  return { app, server }
}

/** A running project. The browser starts with the first `open()`. */
export class TestApp {
  readonly #connections = new Map<string | undefined, Promise<ServerConnection>>()
  #host: Promise<HeadlessHost> | undefined
  /** By a server on stdio, beside the protocol. */
  #printed = ''

  constructor(
    private readonly server: Reachable,
    private readonly saved: SavedResult[],
    private readonly options: AppOptions,
    private readonly readWidget: ReadWidget,
  ) {}

  /** The server's MCP endpoint. */
  get url(): string {
    const { address } = this.server
    if (address.transport === 'http') return address.url
    throw new Error('A server on stdio has no URL. Use client().')
  }

  /** What the server has printed. */
  output(): { stdout: string; stderr: string } {
    return this.server.launched?.output() ?? { stdout: '', stderr: this.#printed }
  }

  /** The SDK's own client, for whatever else a test needs to ask. */
  async client({ user }: CallOptions = {}): Promise<Client> {
    return (await this.#connect(user)).client as Client
  }

  async tools({ user }: CallOptions = {}): Promise<Tool[]> {
    return (await this.#connect(user)).listTools()
  }

  /** The names of a tool's saved results, for the option `saved`. */
  savedResults(tool: string): string[] {
    return namedResultsOf(this.saved, tool).map(({ name }) => name)
  }

  /** Calls a tool as a host without widgets would. A tool's failure is a result with `isError`. */
  async call<Data = Record<string, unknown>>(
    name: string,
    args?: Record<string, unknown>,
    { user, saved, ...controls }: CallOptions & SavedOptions & CallControls = {},
  ): Promise<ToolResult<Data>> {
    const connection = await this.#connectFor(name, args, { user, saved })
    return withText(await connection.call(name, connection.argumentsFor(name, args), controls))
  }

  /** Calls a tool and shows its widget. Throws, with the reason, if the widget does not connect. */
  async open(
    name: string,
    args?: Record<string, unknown>,
    options: OpenOptions = {},
  ): Promise<TestWidget> {
    const { chat, call } = await this.prepare(name, args, options)
    this.#host ??= startHeadlessHost({ headless: !this.options.headed })
    const view = await (await this.#host).newView(chat.settings)
    return TestWidget.show(await Screen.on(view, chat), call)
  }

  /** @internal The half of `open()` that needs no browser. */
  async prepare(
    name: string,
    args: Record<string, unknown> | undefined,
    options: OpenOptions,
  ): Promise<{ chat: Chat; call: ChatCall }> {
    const { user, saved, host = 'spec', quirks, state, ...rest } = options
    const { result, cancelled, pending, viewState, ...settings } = rest
    checkChoices('host', [host], PROFILES)
    checkChoices('quirk', quirks, QUIRKS)
    checkChoices('state route', state && [state], STATE_ROUTES)
    const server = await this.#connectFor(name, args, { user, saved })
    const tool = server.tool(name)
    const input = server.argumentsFor(name, args)
    const resource = await this.readWidget(server, tool, PROFILES[host])
    let ending: ChatCall['ending']
    if (cancelled) ending = { cancelled: cancelled === true ? undefined : cancelled }
    else if (!pending) ending = { result: result ?? (await server.call(name, input)) }

    const { timeout = DEFAULT_TIMEOUT_MS } = this.options
    const chat = { server, tool, resource, host: PROFILES[host], quirks, state, settings, timeout }
    return { chat, call: newCall({ input, ending, viewState }) }
  }

  /** Stops the server and the browser, with every widget that is still open. */
  async close(): Promise<void> {
    // What failed to start has told its caller so already.
    await Promise.allSettled([
      this.#host?.then((host) => host.close()),
      ...[...this.#connections.values()].map(async (connection) =>
        (await connection).client.close(),
      ),
    ])
    await this.server.launched?.close()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  async #connectFor(
    tool: string,
    args: Record<string, unknown> | undefined,
    { user, saved }: CallOptions & SavedOptions,
  ): Promise<ServerConnection> {
    const connection = await this.#connect(user)
    if (saved === undefined) return connection
    if (this.options.savedResults === false) {
      throw new Error(`The saved result "${saved}" cannot be used with savedResults: false.`)
    }
    const chosen = chooseSavedResult(this.saved, connection.tool(tool).name, saved)
    return connection.using({ ...chosen, arguments: args ?? chosen.arguments })
  }

  #connect(user = this.options.user): Promise<ServerConnection> {
    const connection =
      this.#connections.get(user) ??
      ServerConnection.open(this.server, user, standInsOf(this.saved), (line) => {
        this.#printed += `${line}\n`
      })
    this.#connections.set(user, connection)
    return connection
  }
}
