import { randomUUID } from 'node:crypto'
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { RedisClientType } from 'redis'

interface Storage {
  /** Stores all of `text` or none of it, and leaves an id that is already taken as it is. */
  add(id: string, text: string): Promise<void>
  get(id: string): Promise<string | undefined>
}

const { REDIS_URL, ORDERS_DIR } = process.env

// Hosts start a server in any folder, so the default does not depend on the current one.
export const storage = REDIS_URL
  ? inRedis(REDIS_URL)
  : onDisk(ORDERS_DIR || join(homedir(), '.__NAME__', 'orders'))

function onDisk(folder: string): Storage {
  return {
    async add(id, text) {
      const draft = join(folder, `${randomUUID()}.tmp`)
      await mkdir(folder, { recursive: true, mode: 0o700 })
      try {
        await writeFile(draft, text, { flush: true })
        // A link appears whole, as a rename does, but never replaces a file.
        await link(draft, join(folder, `${id}.json`)).catch(ignore('EEXIST'))
      } finally {
        await rm(draft, { force: true })
      }
    },
    get: (id) => readFile(join(folder, `${id}.json`), 'utf8').catch(ignore('ENOENT')),
  }
}

function ignore(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error
  }
}

function inRedis(url: string): Storage {
  let connection: Promise<RedisClientType> | undefined

  // While Redis is down a call fails at once, and the next call connects again.
  async function connect(): Promise<RedisClientType> {
    const { createClient } = await import('redis')
    const client: RedisClientType = createClient({ url, socket: { reconnectStrategy: false } })
    client.on('error', (error) => {
      console.error(`Redis: ${error}`)
      connection = undefined
    })
    return client.connect().catch((cause) => {
      throw new Error('The order store cannot be reached. Try again in a moment.', { cause })
    })
  }

  function redis(): Promise<RedisClientType> {
    connection ??= connect()
    return connection
  }

  return {
    async add(id, text) {
      await (await redis()).set(`__NAME__:order:${id}`, text, { condition: 'NX' })
    },
    get: async (id) => (await (await redis()).get(`__NAME__:order:${id}`)) ?? undefined,
  }
}
