import type { Project, Widget } from '../../../project/index.js'
import { messageOf, yieldToOthers } from '../../../system/index.js'
import { type Child, ChildEnded, startChild } from '../../../system/rpc.js'
import type { DevProblem } from '../../session.js'

/** `html` holds its source map. */
export type BuildOutcome =
  { html: string; files: string[]; warnings: string[] } | { problem: DevProblem }

export interface BuilderApi {
  build(project: Project, widget: Widget): Promise<BuildOutcome>
  memoryInUse(): number
}

/** The bundler's memory grows from build to build, and only the end of its process frees it. */
const MAX_MEMORY_BYTES = 220 * 1024 * 1024

/**
 * Builds widgets in another process: `vite build` sets `NODE_ENV` to `production`,
 * which would break Fast Refresh in this one.
 */
export class Builder {
  #running: Child<BuilderApi> | undefined
  #idle: NodeJS.Timeout | undefined

  /** `idleMs` is how long the process stays for a next build. */
  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly idleMs: number,
  ) {}

  async build(project: Project, widget: Widget): Promise<BuildOutcome> {
    clearTimeout(this.#idle)
    const { rpc } = this.#running?.process.connected ? this.#running : this.#start(project.root)
    try {
      const outcome = await rpc.build(project, widget)
      if ((await rpc.memoryInUse()) > MAX_MEMORY_BYTES) this.stop()
      return outcome
    } catch (error) {
      const message =
        error instanceof ChildEnded
          ? `The build ${error.message}. Save to try again.`
          : messageOf(error)
      return { problem: { widget: widget.name, message } }
    } finally {
      this.#idle = setTimeout(() => this.stop(), this.idleMs).unref()
    }
  }

  stop(): void {
    void this.#running?.kill()
    this.#running = undefined
  }

  #start(cwd: string): Child<BuilderApi> {
    const child = startChild<BuilderApi>('dev/server/widgets/builder-process.js', {
      cwd,
      env: this.env,
      stderr: 'inherit',
    })
    // Saves and calls go first.
    if (child.process.pid !== undefined) yieldToOthers(child.process.pid)
    this.#running = child
    return child
  }
}
