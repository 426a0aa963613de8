import { type Accessor, from } from 'solid-js'
import type { Store } from './store'

export function useStore<State>(store: Store<State>): Accessor<State> {
  return from(store, store.get())
}
