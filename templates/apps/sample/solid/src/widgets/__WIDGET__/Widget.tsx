import { For, type JSX, Show } from 'solid-js'
import type { Block } from '../../lib/blocks'
import { useStore } from '../../lib/use-store'
import { store } from './app'

export function Widget(): JSX.Element {
  const state = useStore(store)
  return (
    <main>
      <h1>__TITLE__</h1>
      <Show when={state().block} keyed>
        {draw}
      </Show>
      <p class="notice" role="status" data-tone={state().notice?.tone}>
        {state().notice?.text}
      </p>
    </main>
  )
}

/** A block never changes: a new result brings a new one. */
function draw(block: Block): JSX.Element {
  switch (block.kind) {
    case 'text':
      return <span>{block.text}</span>
    case 'list':
      return (
        <ul>
          <For each={block.items}>{(item) => <li>{draw(item)}</li>}</For>
        </ul>
      )
    case 'fields':
      return (
        <dl>
          <For each={block.fields}>
            {(field) => (
              <>
                <dt>{field.label}</dt>
                <dd>{draw(field.block)}</dd>
              </>
            )}
          </For>
        </dl>
      )
    case 'table':
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, by keyboard too
        <div class="table" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <For each={block.labels}>{(label) => <th>{label}</th>}</For>
              </tr>
            </thead>
            <tbody>
              <For each={block.rows}>
                {(row) => (
                  <tr>
                    <For each={row}>
                      {(cell, column) => <td data-label={block.labels[column()]}>{draw(cell)}</td>}
                    </For>
                  </tr>
                )}
              </For>
            </tbody>
          </table>
        </div>
      )
  }
}
