import type { ServerAddress } from '../system/index.js'
import type { Backend } from './endpoint/index.js'
import type { DevLog } from './session.js'

export interface DevOptions {
  cwd: string
  /** Used as it is. Without it, the project's port or the next free one is. */
  port: number | undefined
  hotUpdates: boolean
  allowedHosts: string[]
  /** Whether to start `cloudflared`, and allow the name that it gets. */
  tunnel?: boolean
  user: string | undefined
  /** A server to stand in front of, in place of the project's. */
  outside: ServerAddress | undefined
  log: DevLog
}

export interface RunningDev
  extends Pick<Backend, 'project' | 'address' | 'started' | 'restart' | 'close'> {
  previewUrl: string
  mcpUrl: string
  /** One for each allowed host. */
  tunnelUrls: string[]
}
