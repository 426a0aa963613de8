import type { Tool } from '@modelcontextprotocol/client'
import { BuildFault } from '../../build/index.js'
import { RELAY_TOOL } from '../../project/dev-additions.js'
import {
  chooseSavedResult,
  findProject,
  readSavedResults,
  type SavedResult,
} from '../../project/index.js'
import { isVisibleTo, viewUriOf } from '../../sandbox/index.js'
import type { HeadlessView } from '../../sandbox/node.js'
import { formatPlace, messageOf, ProjectFault, UserError } from '../../system/index.js'
import { BrokenWidget, Screen } from '../screen.js'
import type { TestApp } from '../test-app.js'
import { TestWidget } from '../test-widget.js'
import { type ToolResult, withText } from '../tool-result.js'
import type { RunOptions, RunOutcome } from './index.js'
import { type ReachedApp, reachApp } from './reach-app.js'
import { complaintsOn, emptyReport, reportOn } from './report.js'
import { takeStep } from './steps.js'
import { placeFinder } from './thrown.js'

/** How long the calls of a widget that has only just loaded are awaited. One may be a long poll. */
const LOAD_LIMIT_MS = 5000

export async function drive(options: RunOptions, view: Promise<HeadlessView>): Promise<RunOutcome> {
  const outcome: RunOutcome = { report: emptyReport(), serverOutput: '' }
  let app: TestApp | undefined
  try {
    const reached = await reachApp(options)
    app = reached.app
    await callAndShow(reached, options, view, outcome)
  } catch (error) {
    if (!(error instanceof ProjectFault)) throw error
    outcome.report.problems.push(describeFault(error))
  } finally {
    outcome.serverOutput = Object.values(app?.output() ?? {}).join('')
    await app?.close()
  }
  return outcome
}

async function callAndShow(
  { app, thrown }: ReachedApp,
  options: RunOptions,
  view: Promise<HeadlessView>,
  outcome: RunOutcome,
): Promise<void> {
  const { tool, steps, host, settings, screenshot } = options
  const { report } = outcome
  const saved = await savedResultOf(options)
  const args = options.args ?? saved?.arguments
  const placeOfFailure = placeFinder(thrown)
  const take = async (result: ToolResult<unknown>): Promise<void> => {
    const { text, structuredContent = null, isError } = result
    Object.assign(report, { text, structuredContent })
    if (!isError || saved) return
    const place = await placeOfFailure(text)
    report.problems.push(`The tool failed: ${text}${place ? ` (${place})` : ''}`)
  }

  const definition = await findTool(app, tool)
  report.hiddenFromModel = !isVisibleTo('model', definition)
  if (viewUriOf(definition) === undefined) {
    if (steps.length > 0 || screenshot !== undefined) {
      throw new UserError(`"${tool}" has no widget to act on or to picture, so it was not called.`)
    }
    return take(
      saved
        ? withText({ ...saved.result, content: saved.result.content ?? [] })
        : await app.call(tool, args).catch(asUserError),
    )
  }

  const { chat, call } = await app
    .prepare(tool, args, { result: saved?.result, host, ...settings })
    .catch(asUserError)
  if (call.ending && 'result' in call.ending)
    await take(withText({ content: [], ...call.ending.result }))
  const screen = await Screen.on(await view, chat)
  let widget: TestWidget | undefined
  try {
    widget = await TestWidget.show(screen, call)
    await widget.settle({ timeout: LOAD_LIMIT_MS })
    outcome.failedStep = await takeSteps(widget, screen, options)
    report.snapshot = await screen.snapshot()
    if (screenshot !== undefined) await screen.view.screenshot(screenshot)
  } finally {
    const { problems, console } = complaintsOn(screen)
    Object.assign(report, widget && reportOn(widget), { console })
    report.problems.push(...problems)
  }
  for (const made of report.toolCalls) {
    if (made.error !== undefined) made.thrownAt = await placeOfFailure(made.error)
    if (made.thrownAt) report.problems.push(`${made.name} threw: ${made.error} (${made.thrownAt})`)
  }
}

async function savedResultOf({ tool, saved }: RunOptions): Promise<SavedResult | undefined> {
  if (saved === undefined) return undefined
  return chooseSavedResult(await readSavedResults((await findProject('.')).root), tool, saved)
}

async function findTool(app: TestApp, name: string): Promise<Tool> {
  const tools = (await app.tools()).filter((tool) => tool.name !== RELAY_TOOL.name)
  const found = tools.find((tool) => tool.name === name)
  if (found) return found
  const names = tools.map((tool) => tool.name).join(', ')
  throw new UserError(`The server has no tool "${name}". Its tools are: ${names}.`)
}

/** Resolves with the error of the first step that cannot be taken. */
async function takeSteps(
  widget: TestWidget,
  screen: Screen,
  { steps }: RunOptions,
): Promise<Error | undefined> {
  for (const step of steps) {
    const taken = takeStep(widget, step).catch((error: Error) => error)
    const failure = await screen.inTime(taken, screen.chat.timeout)
    await widget.settle()
    if (failure) return failure
  }
  return undefined
}

function describeFault(fault: ProjectFault): string {
  if (fault instanceof BrokenWidget) return `${fault.problem} ${fault.fix}`.trim()
  if (!(fault instanceof BuildFault)) return fault.message
  const place = formatPlace(fault.problem)
  return place ? `${fault.problem.message} (${place})` : fault.message
}

/** A wrong name, or a refusal by the server, is no bug of ours. */
function asUserError(cause: unknown): never {
  throw cause instanceof UserError ? cause : new UserError(messageOf(cause), { cause })
}
