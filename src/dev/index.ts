import { loadProjectIfAny } from '../project/index.js'
import { type Backend, ListChanges } from './endpoint/index.js'
import type { DevOptions, RunningDev } from './options.js'
import { DevStatus } from './status.js'

export type { DevOptions, RunningDev } from './options.js'
export type { ConsoleLevel, DevLog, DevProblem } from './session.js'

export async function startDev(options: DevOptions): Promise<RunningDev> {
  const listChanges = new ListChanges()
  const status = new DevStatus(options.log, (list) => listChanges.announce(list))
  const backend = await startBackend(options, status)
  try {
    // Not before now: the server's thread takes longest to start, and `node:http` would delay it.
    const { serve } = await import('./serve.js')
    return await serve(backend, listChanges, status, options)
  } catch (error) {
    await backend.close()
    throw error
  }
}

async function startBackend(options: DevOptions, status: DevStatus): Promise<Backend> {
  if (options.outside) {
    const { outside: named, hotUpdates } = options
    const shellEnv = { ...process.env }
    const [project, { startOutsideBackend, WidgetsBackend }] = await Promise.all([
      loadProjectIfAny(options.cwd),
      import('./server/outside/index.js'),
    ])
    return project
      ? WidgetsBackend.start(project, { status, shellEnv, hotUpdates, named })
      : startOutsideBackend(named, status)
  }
  const { ProjectBackend } = await import('./server/project-backend.js')
  return ProjectBackend.start(options.cwd, status, options.hotUpdates)
}
