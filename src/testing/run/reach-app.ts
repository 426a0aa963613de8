import { BuildFault } from '../../build/index.js'
import { askDev, type DevRecord, type DevState, findDev, findProject } from '../../project/index.js'
import { viewUriOf } from '../../sandbox/index.js'
import { formatPlace, httpAddress } from '../../system/index.js'
import { StackMap } from '../stack-map.js'
import { type ReadWidget, startAppWithServer, TestApp } from '../test-app.js'
import type { RunOptions } from './index.js'

export interface ReachedApp {
  app: TestApp
  /** Where in the source a tool threw what came back as this text, if one did. */
  placeOfFailure(text: string): Promise<string | undefined>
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
  const serverMap = launched?.build.serverMap
  const map = new StackMap('/server.js', serverMap === undefined ? undefined : () => serverMap)
  return {
    app,
    async placeOfFailure(text) {
      const stack = (await launched?.thrown())?.findLast((it) => it.includes(text))
      return stack && map.placeOf(stack)
    },
  }
}

function throughDev(dev: DevRecord & DevState): ReachedApp {
  // Its last good version would answer, and hide the fault.
  if (dev.problem) throw new BuildFault('The server', dev.problem)
  const address = httpAddress(`${dev.origin}/mcp`)
  return {
    app: new TestApp({ address, widgets: [] }, [], {}, shippedBy(dev)),
    async placeOfFailure(text) {
      const found = (await askDev(dev)).thrown?.findLast(({ message }) => message.includes(text))
      return found && (formatPlace(found) || undefined)
    },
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
