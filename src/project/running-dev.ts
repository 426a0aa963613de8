import { readFile, rm } from 'node:fs/promises'
import { get } from 'node:http'
import { json } from 'node:stream/consumers'
import type { McpUiResourceMeta } from '@modelcontextprotocol/ext-apps'
import { localStatePath, writeLocalState } from './local-state.js'

const FILE = 'dev.json'

/** Where `dev` tells `run` what MCP does not: with `?uri=`, of that widget too. */
export const DEV_STATE_PATH = '/__run'

export interface ToolThrow {
  /** What the client was told. */
  text: string
  place: string
  time: number
}

/** Every save so far has been taken in. */
export interface DevState {
  root: string
  /** Why the server that answers is not the one in the source, or why the widget does not build. */
  problem?: { message: string; file?: string; line?: number; column?: number }
  /** The last things that tools have thrown, oldest first. */
  thrown?: ToolThrow[]
  /** The file that a build would ship, with its source map. */
  widget?: { html: string; meta: McpUiResourceMeta }
}

export interface DevRecord {
  origin: string
  pid: number
}

/** Notes where this process serves the project. Returns a function that takes the note back. */
export async function recordDev(root: string, origin: string): Promise<() => Promise<void>> {
  // In a read-only project, `run` starts a server of its own.
  await writeLocalState(root, FILE, JSON.stringify({ origin, pid: process.pid })).catch(() => {})
  return async () => {
    if ((await readRecord(root))?.origin === origin) await rm(localStatePath(root, FILE))
  }
}

/** The `dev` that serves this project now. One that was killed has left its note behind. */
export async function findDev(root: string): Promise<(DevRecord & DevState) | undefined> {
  try {
    const record = await readRecord(root)
    if (new URL(String(record?.origin)).hostname !== 'localhost' || !record) return undefined
    process.kill(record.pid, 0)
    const state = await askDev(record)
    return state.root === root ? { ...record, ...state } : undefined
  } catch {
    return undefined
  }
}

export function askDev({ origin }: DevRecord, uri?: string): Promise<DevState> {
  const query = uri === undefined ? '' : `?${new URLSearchParams({ uri })}`
  return new Promise((resolve, reject) => {
    const take = (response: NodeJS.ReadableStream): void =>
      resolve(json(response) as Promise<DevState>)
    get(origin + DEV_STATE_PATH + query, { agent: false }, take).on('error', reject)
  })
}

function readRecord(root: string): Promise<DevRecord | undefined> {
  return readFile(localStatePath(root, FILE), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined)
}
