import { basename, dirname } from 'node:path'
import { BuildFault } from '../../build/index.js'
import { askDev, type DevRecord, type DevState, findDev, findProject } from '../../project/index.js'
import { viewUriOf } from '../../sandbox/index.js'
import { httpAddress } from '../../system/index.js'
import { StackMap } from '../stack-map.js'
import { type ReadWidget, startAppWithServer, TestApp } from '../test-app.js'
import { devCaller } from './dev-caller.js'
import type { RunOptions } from './index.js'
import type { Thrown } from './thrown.js'

export interface ReachedApp {
  app: TestApp
  /** What tools have thrown during this run, oldest first. */
  thrown(): Promise<Thrown[]>
}

/** The named server, or else the project's running `dev`, or else the project, built for this run. */
export async function reachApp({ server }: RunOptions): Promise<ReachedApp> {
  const isNamed = server.url !== undefined || server.stdio !== undefined
  const dev = isNamed ? undefined : await findDev((await findProject('.')).root)
  return dev ? throughDev(dev) : started(server)
}

async function started(named: RunOptions['server']): Promise<ReachedApp> {
  const options = { ...named, savedResults: false }
  const { app, server } = await startAppWithServer(options, { traced: true })
  const { launched } = server
  if (!launched) return { app, thrown: async () => [] }
  // With its folder, as a package outside the bundle may have a server.js too.
  const script = `/${basename(dirname(launched.serverFile))}/server.js`
  const map = new StackMap(script, () => String(launched.build.serverMap))
  return {
    app,
    thrown: async () =>
      (await launched.thrown()).map(({ text, stack }) => ({ text, place: map.placeOf(stack) })),
  }
}

function throughDev(dev: DevRecord & DevState): ReachedApp {
  // Its last good version would answer, and hide the fault.
  if (dev.problem) throw new BuildFault('The server', dev.problem)
  const start = Date.now()
  const url = `${dev.origin}/mcp`
  const server = { address: httpAddress(url), widgets: [], caller: devCaller(url) }
  return {
    app: new TestApp(server, [], {}, shippedBy(dev)),
    thrown: async () => (await askDev(dev)).thrown?.filter(({ time }) => time >= start) ?? [],
  }
}

/** The file that a build would ship, without what hot updates add to it. */
function shippedBy(dev: DevRecord): ReadWidget {
  return async (server, tool, host) => {
    const { widget, problem } = await askDev(dev, viewUriOf(tool))
    if (problem) throw new BuildFault('The widget', problem)
    return widget ?? server.readWidget(tool, host)
  }
}
