// The child process of `launchProject`. It mounts a built server, as a user's own server would.
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { assumedIdentity } from '../runtime/caller.js'
import type { Handlers } from '../runtime/start.js'
import { TOOL_THREW } from '../runtime/tool-errors.js'
import { messageOf } from '../system/errors.js'
import { serveParent } from '../system/rpc.js'
import { USER_HEADER } from './user-header.js'

export interface LaunchApi {
  /** Runs the built file, which must be there by now, and resolves with its port. */
  load(): Promise<number>
  /** What a traced server's tools have thrown. `text` is what the client was told. */
  thrown(): { text: string; stack: string }[]
}

const serverFile = String(process.argv[2])
const server = createServer()
const thrown: ReturnType<LaunchApi['thrown']> = []
process.on(TOOL_THREW, (error) => {
  thrown.push({ text: messageOf(error), stack: String(Object(error).stack) })
})

// However the parent ends, the temporary build does not stay behind.
const removeBuild = (): void => rmSync(dirname(serverFile), { recursive: true, force: true })
process.once('SIGINT', () => {
  removeBuild()
  process.exit(0)
})

// Node loads its `fetch` classes at first use, and there is time for that while the build runs.
new Response()
await new Promise<void>((proceed) => {
  async function load(): Promise<number> {
    proceed()
    await once(server, 'listening')
    return (server.address() as AddressInfo).port
  }
  serveParent<LaunchApi>({ load, thrown: () => thrown }, removeBuild)
})
// Outside the call, so that a server which throws ends this process as it would end its own.
const { handler }: Handlers = await import(pathToFileURL(serverFile).href)

server.on('request', (request, response) => {
  const user = request.headers[USER_HEADER]
  const auth = typeof user === 'string' ? assumedIdentity(decodeURIComponent(user)) : undefined
  handler(Object.assign(request, { auth }), response)
})
server.listen(0, '127.0.0.1')
