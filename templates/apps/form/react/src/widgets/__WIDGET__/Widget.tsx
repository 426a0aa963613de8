import type { JSX } from 'react'
import { useStore } from '../../lib/use-store'
import { store } from './app'
import { ChooseStep } from './ChooseStep'
import { STEPS } from './order'
import { ReceiptStep } from './ReceiptStep'
import { ReviewStep } from './ReviewStep'

export function Widget(): JSX.Element {
  const { form, step, receipt, notice } = useStore(store)

  return (
    <main>
      <header>
        <h1 tabIndex={-1}>Order office supplies</h1>
        <ol className="steps">
          {STEPS.map((name) => (
            <li key={name} aria-current={name === step ? 'step' : undefined}>
              {name}
            </li>
          ))}
        </ol>
      </header>
      {step === 'Choose' && form && <ChooseStep products={form.products} />}
      {step === 'Review' && <ReviewStep />}
      {step === 'Receipt' && receipt && <ReceiptStep receipt={receipt} />}
      <p className="notice" role="status" data-tone={notice?.tone}>
        {notice?.text}
      </p>
    </main>
  )
}
