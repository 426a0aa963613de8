import type { HotPayload } from 'vite'
import type { WidgetListing } from '../../runtime/widget-resource.js'
import type { McpRequest } from '../endpoint/exchange.js'
import type { DevProblem } from '../session.js'
import type { ListName } from '../status.js'

export interface ThreadData {
  root: string
  sdkLine: 1 | 2
}

export interface LoadOptions {
  entry: string
  /** The variables that `dev` was started with. They outrank `.env`. */
  shellEnv: NodeJS.ProcessEnv
  fixedUris: { name: string; uri: string }[]
  hotUpdates: boolean
}

/** Each list as text, to compare with the next version's. A list that was slow to come is left out. */
export type Lists = Partial<Record<ListName, string>>

export type LoadOutcome = { lists: Lists } | { problem: DevProblem }

export type ModuleAnswer = { result: unknown } | { error: { message: string; problem: DevProblem } }

/** What the thread that runs the user's code can be asked. It holds one version at a time. */
export interface ThreadApi {
  load(options: LoadOptions): Promise<LoadOutcome>
  answer(id: number, request: McpRequest, widgets: WidgetListing[]): Promise<void>
  abort(id: number): void
  ping(): void
  /** A thread that is stopped runs none, and lock files are removed in them. */
  runExitHandlers(): void
  /** Drops the version. True if it left nothing behind, so that the thread may take another. */
  unload(): Promise<boolean>
}

/** What that thread can ask of `dev`. */
export interface MainApi {
  /** Carries a request of Vite's module runner. */
  fetchModule(payload: HotPayload): Promise<ModuleAnswer>
  head(id: number, status: number, headers: Record<string, string>): void
  write(id: number, chunk: Uint8Array): void
  /** Something that would have ended the built server. */
  crashed(problem: DevProblem): void
  toolThrew(problem: DevProblem, text: string): void
  childProcess(pid: number, isRunning: boolean): void
  /** The code has taken, or given up, a port or a native addon. */
  holding(change: 1 | -1): void
}
