import { DEFAULT_OPTIONS, recordDev } from '../project/index.js'
import { assumedIdentity } from '../runtime/caller.js'
import { UserError } from '../system/index.js'
import {
  type Backend,
  createRoutes,
  keptSecretPath,
  type ListChanges,
  listen,
  MCP_PATH,
  McpRoute,
} from './endpoint/index.js'
import type { DevOptions, RunningDev } from './options.js'
import type { Preview } from './preview/index.js'
import type { DevSession } from './session.js'
import type { DevStatus } from './status.js'
import { startTunnel } from './tunnel.js'

/** Opens the port in front of `backend`, with the preview, and a tunnel where one is wanted. */
export async function serve(
  backend: Backend,
  listChanges: ListChanges,
  status: DevStatus,
  options: DevOptions,
): Promise<RunningDev> {
  const { cwd, port, hotUpdates, user, log } = options
  const { project } = backend
  if (user && backend.address) {
    throw new UserError(
      "--user works only on the project's own server, and this one's is elsewhere.",
    )
  }
  const allowedHosts = [...options.allowedHosts]
  const secretPath =
    allowedHosts.length > 0 || options.tunnel
      ? await keptSecretPath(project?.root ?? cwd, log)
      : undefined
  const mcp = new McpRoute(backend, listChanges, user ? assumedIdentity(user) : undefined)
  let preview: Promise<Preview> | undefined
  const routes = createRoutes({
    allowedHosts,
    secretPath,
    log,
    mcp: (request, response) => mcp.handle(request, response),
    preview: () => {
      preview ??= loadPreview(session)
      return preview
    },
    async state(uri) {
      const found = await backend.stateOf?.(uri)
      const problem = status.problems().find(({ widget }) => widget === undefined)
      return project && { root: project.root, problem, thrown: status.thrown, ...found }
    },
  })

  const wanted = port ?? project?.port ?? DEFAULT_OPTIONS.port
  const listener = await listen(wanted, port !== undefined, routes)
  if (port === undefined && wanted !== 0 && listener.port !== wanted) {
    const advice = project ? ` Host configs that name port ${wanted} reach something else.` : ''
    log.warn(`Port ${wanted} is in use, so dev is on ${listener.port}.${advice}`)
  }
  const origin = `http://localhost:${listener.port}`
  const session: DevSession = {
    get project() {
      return backend.project
    },
    mcpUrl: origin + MCP_PATH,
    hotUpdates: hotUpdates && project !== undefined,
    problems: () => status.lastingProblems(),
    shippedHtml: (uri) => backend.shippedHtml(uri),
    subscribe: (listener) => status.subscribe(listener),
  }

  const tunnel = options.tunnel
    ? await startTunnel(listener.port, log).catch((error) => {
        listener.close()
        throw error
      })
    : undefined
  if (tunnel) allowedHosts.push(tunnel.hostname)
  // `run` takes a recorded dev for the project's server, which a flag may have passed over.
  const isPassedOver = options.outside && (project?.hasOwnServer || project?.serverOption)
  const recorded = project && !isPassedOver ? recordDev(project.root, origin) : undefined

  return {
    project,
    address: backend.address,
    started: backend.started,
    previewUrl: `${origin}/`,
    mcpUrl: session.mcpUrl,
    tunnelUrls: allowedHosts.map(
      (host) => `https://${host.startsWith('.') ? '<name>' : ''}${host}${secretPath}`,
    ),
    restart: () => backend.restart(),
    async close() {
      await Promise.allSettled([
        preview?.then((page) => page.close()),
        backend.close(),
        tunnel?.close(),
        recorded?.then((forget) => forget()),
      ])
      listener.close()
    },
  }
}

async function loadPreview(session: DevSession): Promise<Preview> {
  const { createPreview } = await import('./preview/index.js')
  return createPreview(session)
}
