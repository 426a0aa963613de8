import type { ServerCompiler } from './compiler.js'
import type { ServerThread, ThreadOwner } from './thread.js'
import type { LoadOptions, LoadOutcome } from './thread-protocol.js'

const STALL_MS = 10_000
/** How long a load may go on once a newer save is waiting behind it. */
const OUTDATED_MS = 400

const STALLED =
  `The server did not finish loading within ${STALL_MS / 1000} s. ` +
  'Look for an endless loop, or an await that never ends, in code that runs at import.'

/** Loads the code on disk into `thread`, and stops a thread that gets stuck. */
export async function loadVersion(
  thread: ServerThread,
  options: LoadOptions,
  compiler: ServerCompiler,
  owner: Omit<ThreadOwner, 'fetchModule'>,
  outdated: AbortSignal,
): Promise<LoadOutcome> {
  let isLoading = true
  let timer: NodeJS.Timeout | undefined
  const restartClock = (): void => {
    clearTimeout(timer)
    if (!isLoading) return
    timer = setTimeout(() => thread.stop(STALLED), outdated.aborted ? OUTDATED_MS : STALL_MS)
  }
  // The clock starts at the first module: until then the thread runs none of the user's code.
  outdated.addEventListener('abort', () => timer && restartClock())
  const outcome = await thread.load(options, {
    ...owner,
    fetchModule(payload) {
      clearTimeout(timer)
      return compiler.fetchModule(payload).finally(restartClock)
    },
  })
  isLoading = false
  clearTimeout(timer)
  return outcome
}
