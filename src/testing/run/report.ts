import type { McpUiDisplayMode } from '@modelcontextprotocol/ext-apps'
import { describeProblem, eventsOf, type ViewEvent } from '../../sandbox/index.js'
import type { Screen } from '../screen.js'
import type { TestWidget } from '../test-widget.js'
import { withText } from '../tool-result.js'

export interface ReportedCall {
  name: string
  arguments: Record<string, unknown>
  /** What the server or the host said, if the call failed. */
  error?: string
  /** Where in the server's source that was thrown. */
  thrownAt?: string
  /** It had no answer by the end of the run. */
  pending?: true
}

/** What `run --json` prints. */
export interface RunReport {
  text: string
  snapshot: string
  toolCalls: ReportedCall[]
  modelContext: NonNullable<TestWidget['modelContext']> | null
  problems: string[]
  structuredContent: unknown
  hiddenFromModel: boolean
  chatMessages: TestWidget['chatMessages']
  links: string[]
  displayMode: McpUiDisplayMode
  console: { level: string; text: string }[]
}

export function emptyReport(): RunReport {
  return {
    text: '',
    snapshot: '',
    toolCalls: [],
    modelContext: null,
    problems: [],
    structuredContent: null,
    hiddenFromModel: false,
    chatMessages: [],
    links: [],
    displayMode: 'inline',
    console: [],
  }
}

export function reportOn(widget: TestWidget): Partial<RunReport> {
  const { modelContext = null, chatMessages, links, displayMode, events } = widget
  return { toolCalls: callsIn(events), modelContext, chatMessages, links, displayMode }
}

/** What the page has thrown and logged. */
export function complaintsOn({ view, places }: Screen): Pick<RunReport, 'problems' | 'console'> {
  const problems = view.events.flatMap((event) => {
    const problem = thrownIn(event)?.replace(/^Error: /, '') ?? describeProblem(event)
    return problem === undefined ? [] : places.withPlace(problem, event)
  })
  const logs = eventsOf(view.events, 'console').filter((event) => !thrownIn(event))
  return {
    problems: [...new Set(problems)],
    console: logs.map(({ level, text }) => ({ level, text })),
  }
}

function thrownIn(event: ViewEvent): string | undefined {
  if (event.type === 'error') return event.message
  // Vue catches what a component throws, and only logs it.
  const isLoggedError = event.type === 'console' && event.level === 'error' && event.stack
  return isLoggedError ? event.text : undefined
}

function callsIn(events: readonly ViewEvent[]): ReportedCall[] {
  const calls: ReportedCall[] = []
  const open = new Map<unknown, ReportedCall>()
  for (const { method, kind, direction, message } of eventsOf(events, 'message')) {
    if (method !== 'tools/call') continue
    const { id, params, result, error } = Object(message)
    if (direction === 'to-host' && kind === 'request') {
      const call = { name: String(params?.name), arguments: Object(params?.arguments) }
      calls.push(call)
      open.set(id, call)
    } else if (direction === 'to-view' && kind !== 'request') {
      const call = open.get(id)
      open.delete(id)
      if (call && (error || result?.isError))
        call.error = error?.message ?? withText({ content: [], ...result }).text
    }
  }
  for (const call of open.values()) call.pending = true
  return calls
}
