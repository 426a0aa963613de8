import { strToU8, zipSync } from 'fflate'

/** Bytes go in as they are, and anything else as JSON. */
export function zip(files: Record<string, Uint8Array | object>): Uint8Array {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    content instanceof Uint8Array ? content : strToU8(`${JSON.stringify(content, null, 2)}\n`),
  ])
  // A fixed time, so that the same build gives the same file.
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1) })
}
