import { describe } from 'vitest'
import { app, cases, react, styled } from './support.js'

describe('theme/fixed-text-color', () =>
  cases([
    [
      'dark text alone',
      styled('body { color: #222 }'),
      ['warning theme/fixed-text-color style.css:1'],
    ],
    ['with a background', styled('body { color: #222; background: white }'), []],
    [
      'with a dark variant',
      styled('body { color: #222 } [data-theme="dark"] body { color: #eee }'),
      [],
    ],
  ]))

describe('theme/ignores-host', () => {
  const apply = 'app.onhostcontextchanged = ({ theme }) => { document.body.dataset.theme = theme }'
  cases([
    [
      'fixed colours',
      { ...app(), 'style.css': 'body { color: #222; background: #fff }' },
      ['warning theme/ignores-host style.css:1'],
    ],
    [
      'variables that nothing applies',
      { ...app(), 'style.css': 'body { color: var(--color-text-primary, red) }' },
      ['warning theme/ignores-host style.css:1'],
    ],
    ['changes only', app('', { before: apply }), ['warning theme/ignores-host main.ts:3']],
    ['the first context too', app('app.getHostContext()', { before: apply }), []],
    ['no colours at all', app(), []],
  ])
})

describe('theme/unknown-variable', () =>
  cases([
    [
      'an invented name',
      styled('p { border-radius: var(--border-radius-small, 4px) }'),
      ['warning theme/unknown-variable style.css:1'],
    ],
    [
      "the widget's own",
      styled(':root { --color-brand: red } p { color: var(--color-brand) }'),
      [],
    ],
    ["Tailwind's", styled('@import "tailwindcss"; p { color: var(--color-red-500) }'), []],
  ]))

describe('theme/no-fallback', () =>
  cases([
    [
      'none',
      styled('p { color: var(--color-text-primary) }'),
      ['warning theme/no-fallback style.css:1'],
    ],
    ['in place', styled('p { color: var(--color-text-primary, CanvasText) }'), []],
    [
      'on the root',
      styled(':root { --color-text-primary: red } p { color: var(--color-text-primary) }'),
      [],
    ],
  ]))

describe('a11y/clickable-element', () =>
  cases([
    [
      'a div',
      react('return <div onClick={setData}>Open</div>'),
      ['note a11y/clickable-element main.tsx:3'],
    ],
    ['one that takes focus', react('return <div onClick={setData} tabIndex={0}>Open</div>'), []],
    [
      'in a Vue file',
      {
        ...app("import './A.vue'"),
        'A.vue': '<template>\n<li @click.stop="open">Open</li></template>',
      },
      ['note a11y/clickable-element A.vue:2'],
    ],
  ]))

describe('a11y/focus-hidden', () =>
  cases([
    ['removed', styled('button { outline: none }'), ['note a11y/focus-hidden style.css:1']],
    [
      'replaced',
      styled('button { outline: none } button:focus-visible { box-shadow: 0 0 2px }'),
      [],
    ],
  ]))

describe('a11y/missing-name', () =>
  cases([
    [
      'an icon button',
      styled('', '<button><svg></svg></button>'),
      ['note a11y/missing-name index.html:3'],
    ],
    ['an image', react('return <img src={data} />'), ['note a11y/missing-name main.tsx:3']],
    [
      'named controls',
      styled('', '<button aria-label="Go"></button><label>Name <input></label>'),
      [],
    ],
  ]))
