import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { HostId } from '../../hosts/index.js'
import type { ViewSettings } from '../../sandbox/index.js'
import { type HeadlessView, startHeadlessHost } from '../../sandbox/node.js'
import type { AppOptions } from '../options.js'
import type { RunReport } from './report.js'
import type { Step } from './steps.js'

export type { ReportedCall, RunReport } from './report.js'
export type { Step } from './steps.js'

export interface RunOptions {
  tool: string
  args?: Record<string, unknown>
  /** The name of a saved result to show, in place of calling the tool. */
  saved?: string
  steps: Step[]
  host?: HostId
  settings: Partial<ViewSettings>
  screenshot?: string
  /** With none of these, the project's `dev`, or else its server. */
  server: Pick<AppOptions, 'url' | 'stdio' | 'headers'>
}

export interface RunOutcome {
  report: RunReport
  /** Why a step could not be taken. The report is of the widget as it was then. */
  failedStep?: Error
  /** What a server that we started has printed. */
  serverOutput: string
}

/** Calls a tool, shows its widget, takes the steps and tells what came of it. */
export async function runTool(options: RunOptions): Promise<RunOutcome> {
  // The browser takes longest, and starts in a process of its own while the rest loads here.
  const spawned = nextChildProcess()
  const host = startHeadlessHost()
  const view: Promise<HeadlessView> = host.then((started) => started.newView(options.settings))
  // A tool without a widget needs no browser.
  view.catch(() => {})
  try {
    await Promise.race([spawned, host.catch(() => {})])
    const { drive } = await import('./drive.js')
    return await drive(options, view)
  } finally {
    await host.then((started) => started.close()).catch(() => {})
  }
}

/** Loading modules holds up this thread, and Playwright needs it until the browser is spawned. */
function nextChildProcess(): Promise<void> {
  return new Promise((resolve) => {
    subscribe('child_process', function onChild() {
      unsubscribe('child_process', onChild)
      resolve()
    })
  })
}
