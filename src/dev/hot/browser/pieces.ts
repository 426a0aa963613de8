import { type Changes, PIECE_PROTOCOL, type Piece } from '../protocol.js'
import { unpack } from './unpack.js'

/** The widget's code as this page has it, by URL. */
export type Pieces = Map<string, Piece>

export interface Difference {
  /** The URLs of pieces that were here before, and must run again. */
  changed: string[]
  dropped: string[]
}

export async function takeChanges(pieces: Pieces, changes: Changes): Promise<Difference> {
  const added = await Promise.all(
    changes.added.map(async (piece) =>
      piece.packed ? { ...piece, code: await unpack(piece.code) } : piece,
    ),
  )
  const changed = added
    .filter(({ url, version }) => version !== (pieces.get(url)?.version ?? version))
    .map(({ url }) => url)
  for (const piece of added) pieces.set(piece.url, piece)
  const removed = new Set(changes.removed)
  const dropped = [...pieces.values()].filter(({ hash }) => removed.has(hash)).map(({ url }) => url)
  for (const url of dropped) pieces.delete(url)
  return { changed, dropped }
}

/** The comment that gives a piece its name in stack traces and in the debugger. */
export function nameComment({ hash, url }: Piece): string {
  const path = url.replace(/^\//, '').split('/').map(encodeURIComponent).join('/')
  return `//# sourceURL=${PIECE_PROTOCOL}//${hash}/${path.replaceAll("'", '%27')}`
}
