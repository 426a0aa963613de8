import type { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'
import { once } from 'node:events'
import { syncBuiltinESMExports } from 'node:module'

/** Keeps the thread answering through what would end a process, and reports each such fault. */
export function containFaults(report: (error: unknown) => void): void {
  process.on('uncaughtException', report)
  process.on('unhandledRejection', report)
  // A throw stops the caller as an exit would, and its stack points at the call.
  process.exit = (code) => {
    const error = new Error(`The server called process.exit(${code ?? ''}).`)
    report(error)
    throw error
  }
  syncBuiltinESMExports()
}

/**
 * Reports each process that the user's code starts, for `dev` to end if this thread is stopped.
 * The function that it returns ends them from here, which also lets the system forget them.
 */
export function trackChildProcesses(
  report: (pid: number, isRunning: boolean) => void,
): () => Promise<unknown> {
  const running = new Set<ChildProcess>()
  subscribe('child_process', (message) => {
    const child = (message as { process: ChildProcess }).process
    child.once('spawn', () => {
      const pid = child.pid as number
      running.add(child)
      report(pid, true)
      child.once('exit', () => {
        running.delete(child)
        report(pid, false)
      })
    })
  })
  return () => Promise.all([...running].map((child) => child.kill() && once(child, 'exit')))
}
