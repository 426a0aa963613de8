export const html = (body, head = '') =>
  `<!doctype html>\n<html lang="en">\n<head><title>Widget</title>${head}</head>\n<body>\n${body}\n</body>\n</html>\n`

export const script = (src) => `<script type="module" src="${src}"></script>`

/** A bridge written by hand, so that most tests need not bundle the SDK. */
export const BRIDGE = `export function connect(onResult) {
  addEventListener('message', ({ source, data }) => {
    if (source !== window.parent) return
    if (data.id === 1) parent.postMessage({ jsonrpc: '2.0', method: 'ui/notifications/initialized' }, '*')
    if (data.method === 'ui/notifications/tool-result') onResult(data.params.structuredContent)
  })
  const params = { appInfo: { name: 'plain', version: '1' }, appCapabilities: {}, protocolVersion: '2026-01-26' }
  parent.postMessage({ jsonrpc: '2.0', id: 1, method: 'ui/initialize', params }, '*')
}
`

/** A widget that shows its result in `#result`, and runs `code` first. */
export function plainWidget(name, code = '', markup = '') {
  return {
    'src/bridge.js': BRIDGE,
    [`src/widgets/${name}/index.html`]: html(
      `<p id="result">Waiting</p><p id="label"></p>${markup}${script('./main.js')}`,
    ),
    [`src/widgets/${name}/main.js`]: `import { connect } from '/src/bridge.js'
${code}
connect(({ greeting }) => (document.querySelector('#result').textContent = greeting))
`,
  }
}

export const label = (text) =>
  `document.querySelector('#label').textContent = ${JSON.stringify(text)}`

export const viteConfig = (imports, plugins) =>
  `${imports}\nexport default { plugins: [${plugins}] }\n`

export const REACT_CONFIG = viteConfig("import react from '@vitejs/plugin-react'", 'react()')

export function reactWidget(name) {
  const folder = `src/widgets/${name}`
  return {
    [`${folder}/index.html`]: html(`<div id="root"></div>${script('./main.tsx')}`),
    [`${folder}/style.css`]: 'button { color: rgb(255, 0, 0) }\n',
    [`${folder}/main.tsx`]: `import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Counter } from './Counter.tsx'
import './style.css'

createRoot(document.querySelector('#root')!).render(<StrictMode><Counter /></StrictMode>)
`,
    [`${folder}/Counter.tsx`]: `import { useApp } from '@modelcontextprotocol/ext-apps/react'
import { useState } from 'react'

export function Counter() {
  const [count, setCount] = useState(0)
  const [greeting, setGreeting] = useState<string>('Waiting')
  useApp({
    appInfo: { name: 'counter', version: '1.0.0' },
    capabilities: {},
    onAppCreated(app) {
      app.ontoolresult = (result) => setGreeting(result.structuredContent.greeting)
    },
  })
  return (
    <main>
      <p id="result">{greeting}</p>
      <button onClick={() => setCount(count + 1)}>Before {count}</button>
    </main>
  )
}
`,
  }
}
