import type { DevProblem } from './session.js'

export type ConsoleLevel = 'debug' | 'log' | 'info' | 'warn' | 'error'

/** What `dev` has to say while it runs. The command decides how it looks. */
export interface DevLog {
  /** For instance `event('server reload', 'src/server.ts', '12 ms')`. */
  event(action: string, subject?: string, aside?: string): void
  warn(message: string): void
  problem(problem: DevProblem): void
  console(widget: string, level: ConsoleLevel, text: string): void
}
