import type { CallToolResult, Client, Tool } from '@modelcontextprotocol/client'
import { type AppServer, USER_HEADER } from '../build/index.js'
import type { HostProfile } from '../hosts/index.js'
import { findByUri, type SavedResult } from '../project/index.js'
import { widgetListing } from '../runtime/widget-resource.js'
import type { BuiltWidget } from '../runtime/with-widgets.js'
import {
  type CallControls,
  patiently,
  type ViewResource,
  type ViewServer,
  viewResourceOf,
  viewUriOf,
} from '../sandbox/index.js'
import { httpAddress, type ServerAddress } from '../system/index.js'
import { isSameJson } from '../system/json.js'

type Arguments = Record<string, unknown>

/** The part of the SDK's client that a connection uses. */
export type Caller = Pick<
  Client,
  'request' | 'callTool' | 'readResource' | 'listResources' | 'listTools' | 'close'
>

/** With `caller`, that asks the server in place of the SDK's client. */
export type Reachable = AppServer & { caller?: Caller }

/** The server as one user sees it, with saved results standing in for their calls. */
export class ServerConnection implements ViewServer {
  private constructor(
    readonly client: Caller,
    private readonly tools: Tool[],
    private readonly saved: Map<string, SavedResult>,
    private readonly widgets: BuiltWidget[],
  ) {}

  static async open(
    { address, launched, widgets, caller }: Reachable,
    user: string | undefined,
    saved: Map<string, SavedResult>,
    onOutput: (line: string) => void,
  ): Promise<ServerConnection> {
    const asked = user === undefined ? address : asUser(launched, user)
    const client: Caller =
      caller ?? (await (await import('../system/mcp-client.js')).connectClient(asked, onOutput))
    const { tools } = await client.listTools().catch(async (error) => {
      await client.close()
      throw error
    })
    // Another server may hold an earlier build, and a test is about the source as it is now.
    return new ServerConnection(client, tools, saved, launched ? [] : widgets)
  }

  /** The same connection, with this result as the one that stands in for its tool. */
  using(chosen: SavedResult): ServerConnection {
    return new ServerConnection(
      this.client,
      this.tools,
      new Map(this.saved).set(chosen.tool, chosen),
      this.widgets,
    )
  }

  listTools(): Tool[] {
    return this.tools
  }

  tool(name: string): Tool {
    const tool = this.tools.find((candidate) => candidate.name === name)
    if (tool) return tool
    const names = this.tools.map((candidate) => candidate.name).join(', ')
    throw new Error(`The server has no tool "${name}". Its tools are: ${names}.`)
  }

  /** With no arguments given, those of the saved result are meant. */
  argumentsFor(name: string, args: Arguments | undefined): Arguments {
    return args ?? this.saved.get(name)?.arguments ?? {}
  }

  async call(
    name: string,
    args: Arguments,
    { signal, onProgress = () => {} }: CallControls = {},
  ): Promise<CallToolResult> {
    const saved = this.saved.get(this.tool(name).name)
    if (saved && isSameJson(saved.arguments, args)) return structuredClone(saved.result)
    return this.client.callTool({ name, arguments: args }, patiently(signal, onProgress))
  }

  request: ViewServer['request'] = (method, params, signal, onProgress) =>
    method === 'tools/call'
      ? this.call(params.name as string, (params.arguments ?? {}) as Arguments, {
          signal,
          onProgress,
        })
      : this.client.request({ method, params }, patiently(signal, onProgress))

  async readWidget(tool: Tool, profile: HostProfile): Promise<ViewResource> {
    const uri = viewUriOf(tool)
    if (uri === undefined) {
      throw new Error(`"${tool.name}" has no widget. Set its _meta.ui.resourceUri, or use call().`)
    }
    const own = findByUri(this.widgets, uri)
    if (own) {
      return viewResourceOf(
        { contents: [{ ...widgetListing(own), text: own.html }] },
        undefined,
        profile,
      )
    }
    const read = await this.client.readResource({ uri })
    const listed = read.contents[0]?._meta?.ui ? undefined : await this.client.listResources()
    return viewResourceOf(
      read,
      listed?.resources.find((item) => item.uri === uri),
      profile,
    )
  }
}

function asUser(launched: AppServer['launched'], user: string): ServerAddress {
  if (launched) return httpAddress(launched.url, { [USER_HEADER]: encodeURIComponent(user) })
  throw new Error(
    "`user` works only on the project's own server. Give another a token in `headers`.",
  )
}
