import { onScopeDispose, type Ref, shallowRef } from 'vue'
import type { Store } from './store'

export function useStore<State>(store: Store<State>): Readonly<Ref<State>> {
  const state = shallowRef(store.get())
  const unsubscribe = store.subscribe((next) => {
    state.value = next
  })
  onScopeDispose(unsubscribe)
  return state
}
