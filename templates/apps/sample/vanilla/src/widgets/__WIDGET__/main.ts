import type { Block } from '../../lib/blocks'
import { find } from '../../lib/dom'
import { store } from './app'
import './style.css'

const content = element('div')
const status = element('p', [], { class: 'notice', role: 'status' })
find('#root').replaceChildren(element('main', [element('h1', ['__TITLE__']), content, status]))

const unsubscribe = store.subscribe(({ block, notice }) => {
  content.replaceChildren(block ? draw(block) : '')
  status.textContent = notice?.text ?? ''
  status.dataset.tone = notice?.tone
})

if (import.meta.hot) {
  import.meta.hot.accept()
  import.meta.hot.dispose(unsubscribe)
}

function draw(block: Block): HTMLElement {
  switch (block.kind) {
    case 'text':
      return element('span', [block.text])
    case 'list':
      return element(
        'ul',
        block.items.map((item) => element('li', [draw(item)])),
      )
    case 'fields':
      return element(
        'dl',
        block.fields.flatMap(({ label, block }) => [
          element('dt', [label]),
          element('dd', [draw(block)]),
        ]),
      )
    case 'table':
      return drawTable(block.labels, block.rows)
  }
}

function drawTable(labels: string[], rows: Block[][]): HTMLElement {
  const heads = labels.map((label) => element('th', [label]))
  const cell = (block: Block, index: number): HTMLElement =>
    element('td', [draw(block)], { 'data-label': labels[index] ?? '' })
  const body = rows.map((row) => element('tr', row.map(cell)))
  const table = element('table', [element('thead', [element('tr', heads)]), element('tbody', body)])
  // A wide table scrolls, so the keyboard must be able to reach it.
  return element('div', [table], { class: 'table', tabindex: '0' })
}

/** Strings among `children` become text, never markup. */
function element(
  tag: string,
  children: (Node | string)[] = [],
  attributes: Record<string, string> = {},
): HTMLElement {
  const node = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value)
  for (const child of children) node.append(child)
  return node
}
