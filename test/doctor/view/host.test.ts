import { describe } from 'vitest'
import { app, bridge, cases } from './support.js'

describe('host/openai-only', () =>
  cases([
    [
      'no other bridge',
      '<!doctype html><script>document.title = window.openai?.toolOutput</script>',
      ['error host/openai-only'],
    ],
    [
      'an unguarded use',
      app('window.openai.setWidgetState({})'),
      ['warning host/openai-only main.ts:5'],
    ],
    [
      'guarded uses',
      app('window.openai?.setWidgetState({}); if (window.openai) window.openai.requestModal()'),
      [],
    ],
  ]))

describe('host/unchecked-capability', () => {
  const save = 'app.downloadFile({ contents: [] })'
  cases([
    ['taken for granted', app(save), ['note host/unchecked-capability main.ts:5']],
    ['checked', app(`if (app.getHostCapabilities()?.downloadFile) ${save}`), []],
    [
      'sampling',
      app('app.createSamplingMessage({}).catch(() => {})'),
      ['warning host/unchecked-capability main.ts:5'],
    ],
  ])
})

describe('host/display-mode', () => {
  const ask = "app.requestDisplayMode({ mode: 'fullscreen' })"
  const checked = `if (app.getHostContext()?.availableDisplayModes?.includes('fullscreen')) ${ask}`
  const args = ", { availableDisplayModes: ['inline', 'fullscreen'] }"
  cases([
    ['not declared', app(checked), ['warning host/display-mode main.ts:5']],
    ['not checked', app(ask, { args }), ['warning host/display-mode main.ts:5']],
    ['both', app(checked, { args }), []],
    ['asked on load, and caught', app(`${ask}.catch(() => {})`, { args }), []],
    [
      'caught behind a control',
      app(`document.body.onclick = () => ${ask}.catch(() => {})`, { args }),
      ['warning host/display-mode main.ts:5'],
    ],
    [
      'declared on the resource',
      app(checked),
      [],
      { ui: { availableDisplayModes: ['fullscreen'] } },
    ],
    [
      'no such mode',
      app('', { args: ", { availableDisplayModes: ['modal'] }" }),
      ['warning host/display-mode main.ts:2'],
    ],
  ])
})

describe('host/nested-frame', () =>
  cases([
    [
      'a declared frame',
      bridge('<main>', '<iframe src="https://video.example/1"></iframe><main>'),
      ['note host/nested-frame'],
      { ui: { csp: { frameDomains: ['https://video.example'] } } },
    ],
  ]))

describe('host/single-field', () =>
  cases([
    [
      'structuredContent alone',
      app('', {
        before:
          'app.ontoolcancelled = () => {}; app.ontoolresult = (result) => result.isError || console.log(result.structuredContent)',
      }),
      ['note host/single-field main.ts:3'],
    ],
  ]))

describe('host/unsupported-feature', () => {
  const saves = app('app.downloadFile({ contents: [] }).catch(() => {})')
  cases([
    [
      'a host without it',
      saves,
      [
        'warning host/unsupported-feature main.ts:5',
        'note link/unversioned-uri',
        'note meta/directory-review',
      ],
      { hosts: ['chatgpt'] },
    ],
    ['a host with it', saves, ['note link/unversioned-uri'], { hosts: ['claude'] }],
  ])
})
