import { describe } from 'vitest'
import { app, bridge, cases, drawing, react, tool } from './support.js'

const returning = (structuredContent, rest = {}) => ({
  tools: [tool({ result: { ...tool().result, structuredContent }, ...rest })],
})
const ORDERS = returning({ orders: [{ title: 'Pens', total: 3 }] })
const IN_REACT =
  'onAppCreated(app) { app.ontoolcancelled = () => {}; app.ontoolresult = (result) => result.isError ? console.log(result.content) : setData(result.structuredContent) }'

describe('security/unsafe-html', () => {
  const found = ['warning security/unsafe-html main.ts:6']
  const list = (item) =>
    drawing(
      `document.body.innerHTML = data.orders.map((order) => \`<li>\${${item}}</li>\`).join('')`,
      "function escape(text) { return text.replaceAll('<', '&lt;') }",
    )
  cases([
    ['a field in a template', list('order.title'), found, ORDERS],
    ['an escaped one', list('escape(order.title)'), [], ORDERS],
    ['a number', list('order.total'), [], ORDERS],
    [
      'text that is added up',
      drawing(
        "let rows = ''; for (const { title } of data.orders) rows += '<li>' + title; document.body.insertAdjacentHTML('beforeend', rows)",
      ),
      found,
      ORDERS,
    ],
    [
      'JSON from the text',
      drawing('document.body.innerHTML = JSON.parse(result.content[0].text).title'),
      found,
      ORDERS,
    ],
    [
      "the tool's input",
      app('', {
        before: 'app.ontoolinput = (input) => { document.body.innerHTML = input.arguments.name }',
      }),
      ['warning security/unsafe-html main.ts:3'],
    ],
    ['textContent', drawing('document.body.textContent = data.orders[0].title'), [], ORDERS],
    [
      "React's state",
      react('return <p dangerouslySetInnerHTML={{ __html: data.orders[0].title }} />', IN_REACT),
      ['warning security/unsafe-html main.tsx:3'],
      ORDERS,
    ],
    [
      'a hand-written bridge',
      bridge(
        "out.textContent = data.params.isError ? 'Failed'",
        "out.innerHTML = data.params.isError ? 'Failed'",
      ),
      ['warning security/unsafe-html'],
    ],
    [
      'v-html',
      { ...app("import './A.vue'"), 'A.vue': '<template><p v-html="order.title" /></template>' },
      ['warning security/unsafe-html A.vue:1'],
    ],
  ])
})

describe('security/widget-secret', () =>
  cases([
    [
      'a token',
      app(`console.log('${['ghp', 'a1B2'.repeat(9)].join('_')}')`),
      ['error security/widget-secret main.ts:5'],
    ],
    [
      'a key from the environment',
      app('console.log(import.meta.env.VITE_API_KEY)'),
      ['warning security/widget-secret main.ts:5'],
    ],
    [
      'a token after a placeholder',
      app(`console.log('ghp_${'x'.repeat(36)}')\nconsole.log('ghp_${'a1B2'.repeat(9)}')`),
      ['error security/widget-secret main.ts:6'],
    ],
    ['a publishable key', app(`const accessToken = 'pk.${'a1B2'.repeat(9)}'`), []],
  ]))

describe('security/unchecked-message', () =>
  cases([
    [
      'no check',
      bridge('if (source !== parent) return', '').replace('{ source, data }', '{ data }'),
      ['warning security/unchecked-message'],
    ],
  ]))

describe('link/unknown-tool', () => {
  const call = (name) =>
    app(`const call = (name) => app.callServerTool({ name })\nonclick = () => call(${name})`)
  cases([
    ['a name through a helper', call("'shows'"), ['error link/unknown-tool main.ts:6']],
    ['a listed tool', call("'show'"), []],
    ['a name that is not known', call('location.hash'), []],
    [
      'from a hand-written bridge',
      bridge(
        'const reportSize',
        "onclick = () => send({ id: 2, method: 'tools/call', params: { name: 'hide' } })\nconst reportSize",
      ),
      ['error link/unknown-tool'],
    ],
  ])
})

describe('link/tool-not-visible', () => {
  const calls = app("app.callServerTool({ name: 'save' })")
  const visibleTo = (...visibility) => ({
    tools: [tool(), tool({ name: 'save', _meta: { ui: { visibility } } })],
  })
  cases([
    ['for the model alone', calls, ['error link/tool-not-visible main.ts:5'], visibleTo('model')],
    ['for the widget alone', calls, [], visibleTo('app')],
  ])
})

describe('result/missing-structured-content', () =>
  cases([
    [
      'a widget that needs it',
      drawing('console.log(data.orders)'),
      ['error result/missing-structured-content main.ts:5'],
      returning(undefined),
    ],
    [
      'one that parses the text',
      drawing('console.log(data ?? JSON.parse(result.content[0].text))'),
      [],
      returning(undefined),
    ],
  ]))

describe('result/unknown-field', () => {
  const found = ['warning result/unknown-field main.ts:6']
  const outputSchema = {
    type: 'object',
    properties: { orders: { type: 'array' }, next: { type: 'string' } },
  }
  cases([
    ['a renamed field', drawing('console.log(data.items.length)'), found, ORDERS],
    ['one with a default', drawing('console.log(data?.items ?? [])'), found, ORDERS],
    [
      'in a listener',
      app('', {
        before:
          "app.ontoolcancelled = () => {}\n\n\napp.addEventListener('toolresult', (result) => console.log(result.isError, result.content, result.structuredContent.items))",
      }),
      found,
      ORDERS,
    ],
    ["an item's field", drawing('data.orders.map(({ name }) => console.log(name))'), found, ORDERS],
    ['a field of the result itself', drawing('console.log(result.orders)'), found, ORDERS],
    [
      'an optional field',
      drawing('console.log(data.orders); if (data.next) console.log(data.next)'),
      [],
      ORDERS,
    ],
    [
      'one that only the schema has',
      drawing('console.log(data.next.length)'),
      [],
      returning({ orders: [] }, { outputSchema }),
    ],
    [
      'the answer to a call',
      app(
        "const answer = await app.callServerTool({ name: 'show' })\nconsole.log(answer.structuredContent.order)",
      ),
      found,
      ORDERS,
    ],
    [
      'in React',
      react('return <p>{data.items.length}</p>', IN_REACT),
      ['warning result/unknown-field main.tsx:3'],
      ORDERS,
    ],
  ])
})

describe('result/unhandled-error', () => {
  const handles = (body) => app('', { before: `app.ontoolresult = (result) => ${body}` })
  const parsing = (onFailure) =>
    handles(
      `{ try { console.log(JSON.parse(result.content[0].text)) } catch (error) { ${onFailure} } }`,
    )
  const failure = { ...tool().result, isError: true, structuredContent: { city: '', problem: '' } }
  const failing = returning({ city: 'Oslo' }, { otherResults: [failure] })
  cases([
    [
      'success only',
      handles('console.log(result.content)'),
      ['warning result/unhandled-error main.ts:3'],
    ],
    [
      'no cancelled state',
      handles('console.log(result.isError, result.content)'),
      ['note result/unhandled-error main.ts:3'],
    ],
    [
      'text that fails to parse is shown',
      parsing("document.body.textContent = 'No data'"),
      ['note result/unhandled-error main.ts:3'],
    ],
    [
      'or only logged',
      parsing('console.error(error)'),
      ['warning result/unhandled-error main.ts:3'],
    ],
    [
      'a field that only a failure has',
      handles('console.log(result.content, result.structuredContent.problem)'),
      ['note result/unhandled-error main.ts:3'],
      failing,
    ],
    [
      'its name used for something else',
      handles('console.log(result.content, window.problem)'),
      ['warning result/unhandled-error main.ts:3'],
      failing,
    ],
    [
      'other JSON that fails to parse',
      handles(
        "{ try { JSON.parse(window.name) } catch { document.title = '' } console.log(result.content) }",
      ),
      ['warning result/unhandled-error main.ts:3'],
    ],
    [
      'one that a success has too',
      handles('console.log(result.content, result.structuredContent.city)'),
      ['warning result/unhandled-error main.ts:3'],
      failing,
    ],
  ])
})

describe('result/unknown-field in a bridge that also calls a tool', () => {
  const reading = (field) =>
    bridge(
      'const reportSize',
      `const draw = (result) => { out.title = result.structuredContent.${field} }
      const call = (name) => { send({ id: 2, method: 'tools/call', params: { name } }); return new Promise(keep) }
      out.ondblclick = () => call('show').then(draw, alarm)
      const reportSize`,
    )
  cases([
    ['a field that the tool returns', reading('open'), []],
    [
      'a field of another tool',
      reading('closed'),
      [],
      {
        tools: [
          tool(),
          tool({ name: 'more', result: { ...tool().result, structuredContent: { closed: 1 } } }),
        ],
      },
    ],
    ['another', reading('closed'), ['warning result/unknown-field']],
  ])
})
