import { For, type JSX, Match, Switch } from 'solid-js'
import { useStore } from '../../lib/use-store'
import { store } from './app'
import { ChooseStep } from './ChooseStep'
import { STEPS } from './order'
import { ReceiptStep } from './ReceiptStep'
import { ReviewStep } from './ReviewStep'

export function Widget(): JSX.Element {
  const state = useStore(store)

  return (
    <main>
      <header>
        <h1 tabindex="-1">Order office supplies</h1>
        <ol class="steps">
          <For each={STEPS}>
            {(name) => <li aria-current={name === state().step ? 'step' : undefined}>{name}</li>}
          </For>
        </ol>
      </header>
      <Switch>
        <Match when={state().receipt}>{(receipt) => <ReceiptStep receipt={receipt()} />}</Match>
        <Match when={state().step === 'Review'}>
          <ReviewStep />
        </Match>
        <Match when={state().form}>{(form) => <ChooseStep products={form().products} />}</Match>
      </Switch>
      <p class="notice" role="status" data-tone={state().notice?.tone}>
        {state().notice?.text}
      </p>
    </main>
  )
}
