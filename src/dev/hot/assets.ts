import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import { lookup } from 'mrmime'
import { normalizePath } from 'vite'

/**
 * Given to Vite as `server.origin`, so that it marks every asset's URL, whichever plugin made it.
 * Nothing is ever fetched from there.
 */
export const ASSET_ORIGIN = 'http://assets.mcp-app.invalid'

/** A marked URL inside a string of JavaScript, CSS or HTML. A path may hold spaces and brackets. */
const ASSET_URL = new RegExp(
  String.raw`${ASSET_ORIGIN}(/[^"\n]*?\.\w+)(?:\?[\w&=.-]*)?(?=[#"'\x60\\),]| \d|&quot;)`,
  'g',
)

/** Turns marked URLs into data URIs, as a build does. `onFile` hears of each file before it is read. */
export function inlineAssets(code: string, root: string, onFile: (file: string) => void): string {
  return code.replace(ASSET_URL, (url, path: string) => {
    const file = fileAt(path, root)
    onFile(file)
    return dataUri(file) ?? url
  })
}

export function dataUri(file: string): string | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined
  const type = lookup(file) ?? 'application/octet-stream'
  return `data:${type};base64,${readFileSync(file).toString('base64')}`
}

/** The URL at which Vite serves a file. */
export function urlOf(file: string, root: string): string {
  const [path, base] = [normalizePath(file), normalizePath(root)]
  return path.startsWith(`${base}/`) ? path.slice(base.length) : `/@fs/${path.replace(/^\//, '')}`
}

/** The reverse of `urlOf`, for a path that may be percent-encoded. */
export function fileAt(urlPath: string, root: string): string {
  const path = unescapeUrl(urlPath)
  if (!path.startsWith('/@fs/')) return normalizePath(join(root, path))
  return normalizePath(path.slice(process.platform === 'win32' ? 5 : 4))
}
