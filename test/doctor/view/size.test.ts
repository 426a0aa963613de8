import { describe, expect, test } from 'vitest'
import { app, bridge, cases, html, INFO, PAGE, react, repaired, SDK, styled } from './support.js'

const off = (after) => app(after, { args: ', {}, { autoResize: false }' })
const REPORT = "send({ method: 'ui/notifications/size-changed', params: { height } })"

describe('size/auto-resize-off', () => {
  const found = ['error size/auto-resize-off main.ts:2']
  cases([
    ['the default options', app(), []],
    ['options without autoResize', app('', { args: ', {}, { strict: true }' }), found],
    ['empty options', app('', { args: ', {}, {}' }), found],
    ['autoResize: false', off(), found],
    [
      'a subclass',
      {
        'main.ts': `${SDK}\nclass View extends App { constructor() { super(${INFO}, {}, {}) } }\nnew View().connect()`,
      },
      found,
    ],
    ['autoResize: true', app('', { args: ', {}, { autoResize: true }' }), []],
    ['options that are not known', app('', { args: ', {}, { ...window.options }' }), []],
    ['off, with a report', off('app.sendSizeChanged({ height: 300 })'), []],
    ['off, with the observer started by hand', off('app.setupSizeChangedNotifications()'), []],
    ['a report in a comment', off('// app.sendSizeChanged({ height: 300 })'), found],
    [
      'a report that nothing calls',
      off('function fit() { app.sendSizeChanged({ height: 3 }) }'),
      found,
    ],
    [
      'an alias, and options from another file',
      {
        'main.ts':
          "import { App as View } from '@modelcontextprotocol/ext-apps'; import { options } from './options.js'\nnew View({ name: 'a', version: '1' }, {}, options).connect()",
        'options.ts': 'export const options = { strict: true } as const',
      },
      ['error size/auto-resize-off options.ts:1'],
    ],
    ['useApp, which has a default for each option', react('return null', 'strict: true'), []],
    [
      'useApp with autoResize off',
      react('return null', 'autoResize: false'),
      ['error size/auto-resize-off main.tsx:2'],
    ],
  ])

  test.each([
    ['{}', '{ autoResize: true }'],
    ['{ strict: true }', '{ autoResize: true, strict: true }'],
    ['{\r\n\tstrict: true,\r\n}', '{\r\n\tautoResize: true,\r\n\tstrict: true,\r\n}'],
    ['{ autoResize: false }', '{ autoResize: false }'],
  ])('repairs %j', (before, after) => {
    const widget = (options) => app('', { args: `, {}, ${options}` })
    expect(repaired(widget(before), 'main.ts')).toBe(widget(after)['main.ts'])
  })
})

describe('size/never-reported', () =>
  cases([
    ['a bridge that reports', PAGE, []],
    [
      'a message of its own making',
      bridge(REPORT, "parent.postMessage({ type: 'ui-resize', height }, '*')"),
      ['error size/never-reported'],
    ],
    ['a bridge that does not', bridge(REPORT, ''), ['error size/never-reported']],
    [
      'a reporter that is never started',
      bridge('new ResizeObserver(reportSize).observe(document.documentElement)', ''),
      ['error size/never-reported'],
    ],
  ]))

describe('size/invalid-report', () => {
  const found = ['error size/invalid-report main.ts:5']
  cases([
    ['a height as text', off('app.sendSizeChanged({ height: `${innerHeight}px` })'), found],
    ['a height of 0', off('app.sendSizeChanged({ height: 0 })'), found],
    [
      "the frame's own height",
      off('app.sendSizeChanged({ height: window.innerHeight })'),
      ['warning size/invalid-report main.ts:5'],
    ],
    ['only a width', off('app.sendSizeChanged({ width: 300 })'), found],
    ['a width beside auto-resize', app('app.sendSizeChanged({ width: 300 })'), []],
  ])
})

describe('size/viewport-height', () => {
  const found = ['warning size/viewport-height style.css:1']
  cases([
    [
      'a body that keeps its margin',
      styled('body { min-height: 100vh }'),
      ['error size/viewport-height style.css:1'],
    ],
    ['a body without one', styled('body { margin: 0; height: 100dvh }'), found],
    ['a wrapper', styled('.page { height: calc(100vh - 8px) }', '<p class="page"></p>'), found],
    ['a class that is not used', styled('.page { height: 100vh }'), []],
    ['through a variable', styled(':root { --all: 100vh } main { height: var(--all) }'), found],
    ['html alone', styled('html { height: 100vh }'), []],
    ['a maximum', styled('main { max-height: 100vh }'), []],
    ['a fixed layer', styled('nav { position: fixed; height: 100vh }'), []],
    ['fullscreen', styled('[data-mode="fullscreen"] { main { height: 100vh } }'), []],
    ['keyframes and comments', styled('/* 100vh */ @keyframes fall { to { height: 100vh } }'), []],
    [
      'a style object',
      react("return <p style={{ minHeight: '100vh' }} />"),
      ['warning size/viewport-height main.tsx:3'],
    ],
    [
      'a utility class',
      react('return <p className="flex min-h-screen" />'),
      ['warning size/viewport-height main.tsx:3'],
    ],
    [
      'a style for fullscreen',
      react("return <p style={{ height: data.isFullscreen ? '100vh' : 400 }} />"),
      [],
    ],
    [
      'a fixed size that the widget reports',
      { ...off('app.sendSizeChanged({ height: 400 })'), 'style.css': 'body { height: 100vh }' },
      [],
    ],
    [
      "a Vue file's styles",
      {
        ...app("import './A.vue'"),
        'index.html': html(),
        'A.vue': '<template><p class="a" /></template>\n<style>\n.a { height: 100vh }</style>',
      },
      ['warning size/viewport-height A.vue:3'],
    ],
  ])
})

describe('size/no-height', () =>
  cases([
    [
      'a chain of 100%',
      styled('html, body { height: 100% }'),
      ['warning size/no-height style.css:1'],
    ],
    [
      'with a height in pixels',
      styled('html, body { height: 100% } main { min-height: 300px }'),
      [],
    ],
    [
      'a fixed root',
      styled('main { position: fixed; inset: 0 }'),
      ['warning size/no-height style.css:1'],
    ],
  ]))

describe('size/fixed-width', () =>
  cases([
    ['a wide root', styled('main { width: 900px }'), ['note size/fixed-width style.css:1']],
    ['one that can shrink', styled('main { width: 900px; max-width: 100% }'), []],
  ]))

describe('size/auto-resize-off beside a script that we cannot read', () =>
  cases([
    [
      'is a warning',
      app("import 'host-helpers'", { args: ', {}, { strict: true }' }),
      ['warning size/auto-resize-off main.ts:2'],
    ],
  ]))
