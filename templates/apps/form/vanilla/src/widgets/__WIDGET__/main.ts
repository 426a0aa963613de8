import { fill, find, fromTemplate } from '../../lib/dom'
import type { Receipt } from '../../schema'
import { goTo, placeOrder, refreshReceipt, review, type State, store } from './app'
import { renderChoose } from './choose'
import { chargedTo, linesOf, money, STEPS, timeOf, totalOf } from './order'
import './style.css'

find('#review').onclick = review
find('#back').onclick = () => goTo('Choose')
find('#confirm').onclick = placeOrder
find('#refresh').onclick = refreshReceipt

function render(state: State): void {
  for (const step of STEPS) {
    find(`[data-step="${step}"]`).ariaCurrent = step === state.step ? 'step' : null
    find(`#${step}`).hidden = !state.form || step !== state.step
  }
  fill({ notice: state.notice?.text ?? '' })
  find('.notice').dataset.tone = state.notice?.tone
  if (state.receipt) renderReceipt(state.receipt, state)
  else if (state.step === 'Review') renderReview(state)
  else renderChoose(state)
}

function renderReview(state: State): void {
  const lines = linesOf(state).map(({ name, qty, cents }) =>
    fromTemplate('#line', { name, qty: String(qty), amount: money(cents, state) }),
  )
  find('tbody').replaceChildren(...lines)
  fill({ total: totalOf(state), chargedTo: chargedTo(state) }, find('#Review'))
  find<HTMLButtonElement>('#back').disabled = state.busy
  find('#confirm').ariaDisabled = String(state.busy)
}

function renderReceipt({ number, totalCents, costCenter, history }: Receipt, state: State): void {
  fill({ number, amount: money(totalCents, state), costCenter }, find('#Receipt'))
  const events = history.map(({ at, text }) =>
    fromTemplate('#event', { text, time: timeOf(at, state) }),
  )
  find('.history').replaceChildren(...events)
  find('#refresh').ariaDisabled = String(state.busy)
}

const unsubscribe = store.subscribe(render)

if (import.meta.hot) {
  import.meta.hot.accept()
  import.meta.hot.dispose(unsubscribe)
}
