import { setTimeout as delay } from 'node:timers/promises'

/** A server that is blocked or gone costs the report only its places. */
const ANSWER_LIMIT_MS = 3000

export interface Thrown {
  /** What the client was told. */
  text: string
  place: string | undefined
}

/** Gives the place at which a failed call threw, if it did. Ask in the order of the calls. */
export function placeFinder(
  thrown: () => Promise<Thrown[]>,
): (text: string) => Promise<string | undefined> {
  const asked = new Map<string, number>()
  return async (text) => {
    const turn = asked.get(text) ?? 0
    asked.set(text, turn + 1)
    const late = delay<Thrown[]>(ANSWER_LIMIT_MS, [], { ref: false })
    const all = await Promise.race([thrown().catch(() => []), late])
    return all.filter((it) => it.text === text)[turn]?.place || undefined
  }
}
