import { sampleProject, serverSource } from '../support/project.js'

const TOOLS = `
  const answer = (text, structuredContent) => ({ content: [{ type: 'text', text }], structuredContent })
  const ui = (name) => ({ ui: { resourceUri: widgetUri(name) } })
  registerAppTool(server, 'notes', { inputSchema: z.object({ title: z.string().default('Notes') }), _meta: ui('notes') },
    async ({ title }) => answer('No notes yet.', { title }))
  server.registerTool('save', { inputSchema: z.object({ note: z.string().min(1) }), _meta: { ui: { visibility: ['app'] } } }, async ({ note }) => {
    if (note === 'Ink') throw new RangeError('Out of ink')
    await new Promise((resolve) => setTimeout(resolve, 700))
    return answer('Saved ' + note)
  })
  server.registerTool('news', { inputSchema: z.object({}) }, async () => answer('None'))
  server.registerTool('hold', { inputSchema: z.object({}) }, () => new Promise(() => {}))`

const PAGE = `<!doctype html><title>Notes</title><h1></h1><p role="status"></p><time></time>
<label>Note <input></label> <label>Note on top <input type="checkbox"></label>
<label>Colour <select><option value="r">Red</option><option value="g">Green</option></select></label>
<input placeholder="Search">
<button id="save">Save</button> <button id="fail">Fail</button> <button id="log">Log</button>
<button id="live">Go live</button> <button id="hold">Hold</button> <button id="spin">Spin</button>
<button disabled>Share</button> <button class="row">Delete</button> <button class="row">Delete</button>
<div id="more">Show more</div><script type="module" src="./main.ts"></script>`

/** The comment and the import come before the faults, as inlining rewrites both. */
export const NOTES_SOURCE = `import { Bridge } from 'create-mcp-app/widget'
const app = new Bridge({ name: 'notes', version: '1.0.0' })
const $ = (selector) => document.querySelector(selector)
const say = (text) => { $('[role=status]').textContent = text }
Object.assign(window, { markup: ['<!-- a -->', '<!-- b -->', '</script>'].map(say), later: () => import('./later') })
$('#fail').onclick = () => { throw new Error('boom') }
$('#log').onclick = () => { console.log('hello'); console.error(new TypeError('caught')) }
app.ontoolresult = (result) => { $('h1').textContent = result.structuredContent.title; say('') }
async function save() {
  const { content } = await app.callServerTool({ name: 'save', arguments: { note: $('input').value } })
  say(content[0].text)
  setTimeout(() => app.updateModelContext({ content }), 300)
}
$('#save').onclick = save
$('input').onkeydown = ({ key }) => { if (key === 'Enter') save() }
$('#live').onclick = async () => {
  const tick = () => { $('time').textContent = String(Date.now()); setTimeout(tick, 20) }
  tick()
  for (;;) await app.callServerTool({ name: 'news' })
}
$('#hold').onclick = async () => { for (;;) await app.callServerTool({ name: 'hold' }) }
$('#spin').onclick = () => setTimeout(() => { for (;;); })
$('#more').onclick = () => setTimeout(() => say('There is more'), 900)
document.querySelectorAll('.row').forEach((row, index) => { row.onclick = () => say('Deleted ' + (index + 1)) })
await app.connect()
`

export function notesProject() {
  return sampleProject({
    'src/server.ts': serverSource(TOOLS),
    'src/widgets/notes/index.html': PAGE,
    'src/widgets/notes/main.ts': NOTES_SOURCE,
    'src/widgets/notes/later.ts': 'export const later = Date.now()\n',
    'src/widgets/greeting/main.ts': '',
    'saved-results/notes/down.json': JSON.stringify({
      tool: 'notes',
      result: { isError: true, content: [], structuredContent: { title: 'Down' } },
    }),
    'saved-results/notes.json': JSON.stringify({
      tool: 'notes',
      result: { content: [], structuredContent: { title: 'Stand-in' } },
    }),
  })
}

/** Where `text` begins, in the widget's source or else the server's. */
export function placeOf(text: string) {
  const [file, source] = NOTES_SOURCE.includes(text)
    ? ['src/widgets/notes/main.ts', NOTES_SOURCE]
    : ['src/server.ts', serverSource(TOOLS)]
  const lines = source.slice(0, source.indexOf(text)).split('\n')
  return `${file}:${lines.length}:${lines.at(-1).length + 1}`
}
