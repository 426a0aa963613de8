import { type JSX, Show } from 'solid-js'
import { useStore } from '../../lib/use-store'
import { store } from './app'

export function Widget(): JSX.Element {
  const state = useStore(store)

  return (
    <main>
      <Show when={state().data}>{(data) => <h1>{data().message}</h1>}</Show>
      <p class="notice" role="status" data-tone={state().notice?.tone}>
        {state().notice?.text}
      </p>
    </main>
  )
}
