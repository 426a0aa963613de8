import { realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { type NodeMcpRequestHandler, toNodeHandler } from '@modelcontextprotocol/node'
import { listen } from './listen.js'
import { usesStdio } from './prepare-process.js'
import { createRoutes } from './routes.js'
import type { FetchHandler, Sdk, ServerFactory } from './sdk.js'
import { readSettings, SettingError } from './settings.js'
import { type BuiltWidget, withWidgets } from './with-widgets.js'

/** How long a stdio server may still work after its host has hung up. */
const STDIO_GRACE_MS = 5000

export interface BuiltApp {
  /** The path of the built server. */
  file: string
  factory: ServerFactory
  widgets: BuiltWidget[]
  sdk: Sdk
  defaultPort: number
}

/** The exports of `dist/server.js`, for those who mount it in a server of their own. */
export interface Handlers {
  handler: NodeMcpRequestHandler
  fetch: FetchHandler['fetch']
}

/** The built server's main function. Imported and not run, it only gives its handlers. */
export async function start(app: BuiltApp): Promise<Partial<Handlers>> {
  try {
    return await (usesStdio() ? startStdio(app) : startHttp(app))
  } catch (error) {
    if (!(error instanceof SettingError && isMain(app.file))) throw error
    console.error(error.message)
    process.exit(2)
  }
}

async function startStdio({ factory, widgets, sdk }: BuiltApp): Promise<Partial<Handlers>> {
  // No public URL here: Claude refuses a stdio server's widget if it names a domain.
  await sdk.serveStdio(logFailures(withWidgets(factory, widgets, sdk)))
  // A database connection would keep the process alive for ever.
  process.stdin.once('end', () => setTimeout(() => process.exit(0), STDIO_GRACE_MS).unref())
  return {}
}

async function startHttp({
  file,
  factory,
  widgets,
  sdk,
  defaultPort,
}: BuiltApp): Promise<Handlers> {
  const settings = readSettings(process.env, defaultPort)
  const createServer = withWidgets(factory, widgets, sdk, settings.publicUrl)
  const routes = createRoutes(sdk.createHandler(logFailures(createServer)), settings)
  const handler = toNodeHandler(routes)
  if (isMain(file)) {
    // A factory that throws should stop a deployment, and not wait for the first user.
    await createServer({ era: 'modern' })
    await listen(handler, settings)
  }
  return { handler, fetch: routes.fetch }
}

/** The SDK answers a failed factory with a bare 500, and tells nobody why. */
function logFailures(factory: ServerFactory): ServerFactory {
  return async (context) => {
    try {
      return await factory(context)
    } catch (error) {
      console.error(error)
      throw error
    }
  }
}

function isMain(file: string): boolean {
  // PM2 runs its own wrapper, and names the real script in this variable.
  const script = process.env.pm_exec_path ?? process.argv[1] ?? ''
  try {
    // Resolved as Node does, because `node dist/server` leaves the extension out.
    return createRequire(file).resolve(resolve(script)) === realpathSync(file)
  } catch {
    return false
  }
}
