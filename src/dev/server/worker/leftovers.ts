import { createHook } from 'node:async_hooks'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { getHeapStatistics } from 'node:v8'

/** A new thread takes about 25 MB. */
const MAX_HEAP_BYTES = 64 * 1024 * 1024
/** Each load sets these anew. */
const OWN_GLOBALS = 'Symbol(create-mcp-app.'

/**
 * Notes the thread's state. The function that it returns says whether that is still the state:
 * no timer, socket, watcher or process is open, and no global or process listener has changed.
 */
export function watchForLeftovers(): () => Promise<boolean> {
  const open = new Set<number>()
  createHook({
    init(id, _type, _trigger, resource) {
      if ('hasRef' in resource) open.add(id)
    },
    destroy: (id) => open.delete(id),
  }).enable()
  const globals = ownProperties(globalThis)
  const consoleMethods = ownProperties(console)
  const listeners = new Set(processListeners())

  return async () => {
    // Node reports what has closed a turn late. The one thing left open is the wait itself.
    await nextTurn()
    await nextTurn()
    return (
      open.size <= 1 &&
      isUnchanged(globalThis, globals) &&
      isUnchanged(console, consoleMethods) &&
      processListeners().every((listener) => listeners.has(listener)) &&
      getHeapStatistics().used_heap_size < MAX_HEAP_BYTES
    )
  }
}

type Properties = Map<string | symbol, PropertyDescriptor | undefined>

function ownProperties(target: object): Properties {
  return new Map(
    Reflect.ownKeys(target)
      .filter((key) => !String(key).startsWith(OWN_GLOBALS))
      .map((key) => [key, Object.getOwnPropertyDescriptor(target, key)]),
  )
}

/** Node's lazy globals start as getters and turn into values, so those are not compared. */
function isUnchanged(target: object, before: Properties): boolean {
  return [...ownProperties(target)].every(([key, now]) => {
    const earlier = before.get(key)
    return (
      earlier !== undefined && (earlier.get !== undefined || Object.is(earlier.value, now?.value))
    )
  })
}

function processListeners(): unknown[] {
  const events: NodeJS.EventEmitter = process
  return events.eventNames().flatMap((name) => events.listeners(name))
}
