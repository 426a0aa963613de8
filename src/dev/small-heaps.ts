import { setFlagsFromString } from 'node:v8'

/**
 * V8 sizes its heaps for a server that has the machine to itself. On Node 24 the young generation
 * of each of dev's three threads would grow past 100 MB, and garbage to four times what is live.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1')
  setFlagsFromString('--heap-growing-percent=50')
}
