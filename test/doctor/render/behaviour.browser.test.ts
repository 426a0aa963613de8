import { expect, test } from 'vitest'
import { RESULT, sharedBrowser, widget } from './support.js'

const examine = sharedBrowser()

// A rendering takes seconds, so each page holds several faults that have nothing to do with each other.

test('a wrong handshake, a late listener and a wide page', async () => {
  const html = widget({
    version: "'2025-06-18'",
    capabilities: '{ tools: {} }',
    start: "connect(); request('tools/call', { name: 'read' })",
    // It hears a result only once the input has been there for a moment.
    script: `const draw = on['tool-result']; delete on['tool-result']
      on['tool-input'] = () => requestAnimationFrame(() => requestAnimationFrame(() => { on['tool-result'] = draw }))`,
    onPartial: 'args.query.length',
    // No fault: most of its text is on a badge whose colours suit both themes.
    body: '<p style="width: 200px; color: white; background: navy">Orders are sent on Mondays</p>',
    style: '#out { width: 600px; text-align: right }',
  })
  expect((await examine(html)).findings).toEqual([
    'error handshake/missed-result',
    'warning handshake/protocol-version',
    'warning handshake/sent-early',
    'warning handshake/tools-unanswered',
    'warning handshake/trusts-partial-input',
    'warning size/overflow',
  ])
})

test('trust in data and senders, and a height that is never sent', async () => {
  const html = widget({
    trusts: 'true',
    draw: "out.innerHTML = data.orders[0].item + ': ' + data.orders[0].price",
    onError: '',
    size: '',
    theme: '',
    style: 'body { background: white }',
  })
  const { findings, messages } = await examine(html)
  expect(findings).toEqual([
    'error size/not-sent',
    'warning result/no-failure-state',
    'warning result/shows-undefined',
    'warning security/forged-result',
    'warning security/live-markup',
    'warning theme/not-followed',
  ])
  expect(messages).toContain('Markup in structuredContent.orders[].item became')
})

test('controls that cannot work, of which only the read-only tool is called', async () => {
  const html = widget({
    body: `<button id="a">Delete</button><button id="b">Hidden</button><button id="c">Ask</button>
      <button id="d">Expand</button><button id="f">Save</button>
      <div style="cursor: pointer">More</div><input>`,
    script: `a.onclick = () => confirm('Sure?')
      b.onclick = () => request('tools/call', { name: 'hidden' })
      c.onclick = () => request('ui/message', { role: 'user', content: [] })
      d.onclick = () => request('ui/request-display-mode', { mode: 'fullscreen' })
      f.onclick = () => ['read', 'write'].map((name) => request('tools/call', { name }))`,
  })
  const { findings, calls } = await examine(html, { hosts: ['cursor'] })
  expect(findings).toEqual([
    'error link/refused-call',
    'note a11y/axe',
    'note a11y/keyboard',
    'note host/assumes-capability',
    'note host/quirk',
    'warning host/fails-there',
    'warning host/mode-request',
    'warning sandbox/blocked-action',
  ])
  expect(calls).toEqual(['read'])
})

test('a refused permission, an image from the data, and text lost on a dark chat', async () => {
  const html = widget({
    body: '<button id="copy">Copy</button>',
    script: "copy.onclick = () => navigator.clipboard.writeText('x')",
    draw: "out.textContent = result._meta?.label ?? ''; new Image().src = data.picture",
    style: 'p { color: #222 }',
  })
  const result = {
    content: [],
    structuredContent: { picture: 'https://img.example.test/1.png' },
    _meta: { label: 'Blue pens' },
  }
  expect(
    (await examine(html, { result, meta: { permissions: { clipboardWrite: {} } } })).findings,
  ).toEqual([
    'error csp/blocked-request',
    'note host/needs-meta',
    'warning host/quirk',
    'warning sandbox/refusal-unhandled',
    'warning theme/low-contrast',
  ])
})

test('a page that grows for ever', async () => {
  const html = widget({ style: '#out { min-height: 100vh }' })
  expect((await examine(html)).findings).toEqual(['error size/follows-frame'])
})

test('a handler that throws, in a page that needs storage', async () => {
  const html = widget({
    draw: 'data.items.length',
    script: "localStorage.getItem('tab')",
  })
  expect((await examine(html)).findings).toEqual([
    'error result/handler-throws',
    'warning sandbox/needs-storage',
  ])
})

test('a result that is ignored, a height that is too small, and a scheme that stays light', async () => {
  const html = widget({
    draw: 'if (result.data) out.textContent = result.data',
    size: "notify('ui/notifications/size-changed', { height: 40 })",
    style: '#out { padding-top: 200px }',
    theme: "out.style.color = theme === 'dark' ? 'white' : 'black'",
  })
  expect((await examine(html)).findings).toEqual([
    'error result/not-shown',
    'error size/wrong-height',
    'note theme/opaque-backdrop',
  ])
})

test('a page without a height of its own, which connects twice and wants a whole context', async () => {
  const html = widget({
    style: 'body { margin: 0 } #out { position: absolute }',
    start: 'connect(); connect()',
    script:
      "on['host-context-changed'] = (change) => applyTheme(change) ?? change.styles.variables",
  })
  expect((await examine(html)).findings).toEqual([
    'error size/collapsed',
    'warning handshake/repeated',
    'warning theme/change-throws',
  ])
})

test('accepts what only looks like a fault', async () => {
  const html = widget({
    body: `<div style="overflow-x: auto" tabindex="0"><p style="width: 900px; text-align: right">Wide</p></div>
      <p style="position: absolute; top: 900px; opacity: 0">A tooltip</p><p id="rich"></p>
      <a id="help" href="https://example.test/">Help</a><img alt="" src="https://img.example.test/1.png">`,
    script: `try { new Function('') } catch {}
      try { localStorage.getItem('tab') } catch {}
      parent.postMessage({ source: 'some-devtools' }, '*')
      help.onclick = (event) => {
        event.preventDefault()
        if (host.hostCapabilities.openLinks) request('ui/open-link', { url: help.href })
      }`,
    // It draws late, and takes the handlers out of its HTML as a sanitiser does.
    draw: `setTimeout(() => {
      const parsed = new DOMParser().parseFromString(data.orders[0].item, 'text/html').body
      for (const element of parsed.querySelectorAll('*')) element.removeAttribute('onauxclick')
      rich.replaceChildren(...parsed.childNodes)
      out.textContent = data.note
    }, 200)`,
  })
  const result = {
    ...RESULT,
    structuredContent: { ...RESULT.structuredContent, note: 'Price is undefined' },
  }
  const meta = { csp: { resourceDomains: ['https://*.example.test'] } }
  expect(await examine(html, { result, meta })).toMatchObject({ findings: [], unknown: [] })
})

test('an empty widget is not blamed when its result and its own call are withheld', async () => {
  const html = widget({
    style: '#out { display: none }',
    confirm: "notify('ui/notifications/initialized'); request('tools/call', { name: 'write' })",
  })
  expect(await examine(html, { result: null })).toMatchObject({
    findings: [],
    unknown: [
      expect.stringContaining('without a result'),
      expect.stringContaining('a call of write'),
    ],
    calls: [],
  })
})

test('a box that makes the page scroll sideways, though its text is short', async () => {
  const html = widget({ script: `document.body.style.minWidth = '900px'` })
  expect((await examine(html)).findings).toEqual(['warning size/overflow'])
})
