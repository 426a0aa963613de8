import { useEffect, useState } from 'preact/hooks'
import type { Store } from './store'

export function useStore<State>(store: Store<State>): State {
  const [state, setState] = useState(store.get)
  useEffect(() => store.subscribe(setState), [store])
  return state
}
