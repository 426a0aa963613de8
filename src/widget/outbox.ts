const QUIET_MS = 250
const LONGEST_WAIT_MS = 2000

/** `flush` sends at once what `schedule` has left waiting. */
export type Outbox = [schedule: () => void, flush: () => void]

/**
 * Sends what `read` gives once the changes pause, or after two seconds of changes that do not.
 * It sends plain JSON, and never the same twice in a row.
 */
export function createOutbox<Value>(
  what: string,
  read: () => Value | undefined,
  send: (value: Value) => unknown,
): Outbox {
  let quiet: ReturnType<typeof setTimeout> | undefined
  let longest: typeof quiet
  let sent: string | undefined

  function schedule(): void {
    clearTimeout(quiet)
    quiet = setTimeout(flush, QUIET_MS)
    longest ??= setTimeout(flush, LONGEST_WAIT_MS)
  }

  async function flush(): Promise<void> {
    if (!longest) return
    ;[quiet, longest].forEach(clearTimeout)
    longest = undefined
    try {
      const text = JSON.stringify(read())
      if (!text || text === sent) return
      sent = text
      await send(JSON.parse(text))
    } catch (error) {
      sent = undefined
      // The last of it is on its way as the connection closes.
      if (!/Connection closed$/.test(String(error)))
        console.warn(`The ${what} was not saved.`, error)
    }
  }

  return [schedule, flush]
}
