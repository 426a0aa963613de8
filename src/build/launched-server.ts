// The child process of `launchProject`. It mounts a built server, as a user's own server would.
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { assumedIdentity } from '../runtime/caller.js'
import type { Handlers } from '../runtime/start.js'
import { USER_HEADER } from './user-header.js'

const serverFile = String(process.argv[2])

// However the parent ends, neither this process nor the temporary build stays behind.
for (const event of ['disconnect', 'SIGINT']) {
  process.once(event, () => {
    rmSync(dirname(serverFile), { recursive: true, force: true })
    process.exit(0)
  })
}

// Node loads its `fetch` classes at first use, and there is time for that while the build runs.
new Response()
await once(process, 'message')
const { handler }: Handlers = await import(pathToFileURL(serverFile).href)

const server = createServer((request, response) => {
  const user = request.headers[USER_HEADER]
  const auth = typeof user === 'string' ? assumedIdentity(decodeURIComponent(user)) : undefined
  handler(Object.assign(request, { auth }), response)
})
server.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port))
