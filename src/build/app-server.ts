import { join } from 'node:path'
import { findWidgets, NO_SERVER, type Project } from '../project/index.js'
import type { BuiltWidget } from '../runtime/with-widgets.js'
import { httpAddress, type ServerAddress, UserError } from '../system/index.js'
import type { LaunchedProject, LaunchOptions } from './launch.js'
import { builtNames } from './widget-manifest.js'

// The bundler loads on demand: asking a server outside any project needs none.

/** The server that a command asks, with the project's widgets as they are now. */
export interface AppServer {
  address: ServerAddress
  /** Set where the server is the project's own, which we built and started. */
  launched?: LaunchedProject
  widgets: BuiltWidget[]
}

/** The `named` server, or else the project's own, or else the one that the project remembers. */
export async function startAppServer(
  project: Project,
  { named, ...options }: { named?: ServerAddress } & LaunchOptions = {},
): Promise<AppServer> {
  if (!named && project.hasOwnServer) {
    const { launchProject } = await import('./launch.js')
    const launched = await launchProject(project, options)
    return { address: httpAddress(launched.url), launched, widgets: launched.build.widgets }
  }
  const address = named ?? otherServerOf(project)
  const { buildWidgets, writeWidgets } = await import('./built-widgets.js')
  const widgets = await buildWidgets(project, [], options)
  // That is where the other server reads them.
  if (!project.hasOwnServer) await writeWidgets(project, widgets)
  return { address, widgets }
}

export function otherServerOf({ otherServer }: Project): ServerAddress {
  if (otherServer) return otherServer
  throw new UserError(NO_SERVER)
}

/** Whether the other server would find no manifest, or miss a widget in it, and so fail to start. */
export async function needsBuild(project: Project): Promise<boolean> {
  if (project.hasOwnServer) return false
  const built = await builtNames(join(project.root, 'dist'))
  return !built || (await findWidgets(project)).some(({ name }) => !built.includes(name))
}
