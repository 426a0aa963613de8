import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { install, PROJECTS } from './installs.js'

const readShared = (name) => readFileSync(join(PROJECTS, 'shared', name), 'utf8')
const [TOOL, COUNTER] = ['tool.ts', 'Counter.tsx'].map(readShared)

export const FIRST_TEXT = 'Not saved yet.'

let saves = 0

/** A text that no earlier save had. */
export const newText = () => `Save number ${++saves}.`

/** A toolchain's project as it is before any save: one tool, and the counter widget. */
export async function freshProject(toolchain, folder) {
  const root = await install(toolchain, folder)
  const project = { ...toolchain, root }
  for (const name of ['src', 'views', 'dist', '.mcp-use/build'])
    rmSync(join(root, name), { recursive: true, force: true })
  const filter = (path) => basename(path) !== 'package.json'
  cpSync(join(PROJECTS, toolchain.name), root, { recursive: true, filter })
  cpSync(join(PROJECTS, 'shared/tool.ts'), join(root, 'src/tool.ts'))
  cpSync(join(PROJECTS, 'shared/tsconfig.json'), join(root, 'tsconfig.json'))
  // Every real project has one. Without it, mcp-use's Tailwind scans build output at each save.
  writeFileSync(join(root, '.gitignore'), 'node_modules\ndist\n.mcp-use\n')
  saveTool(project, FIRST_TEXT)
  addWidget(project, 'counter')
  return project
}

export async function freshProjects(toolchains) {
  const projects = []
  for (const toolchain of toolchains) projects.push(await freshProject(toolchain))
  return projects
}

const widgetFolder = ({ root, widgets }, name) => join(root, widgets.folder, name)

export function addWidget(project, name) {
  cpSync(join(PROJECTS, project.widgets.entry), widgetFolder(project, name), { recursive: true })
  saveWidget(project, FIRST_TEXT, name)
}

/** Makes `text` the tool's description. */
export function saveTool({ root }, text) {
  writeFileSync(join(root, 'src/tool.ts'), TOOL.replace('__TEXT__', text))
}

/** Makes `text` the widget's heading. */
export function saveWidget(project, text, name = 'counter') {
  writeFileSync(join(widgetFolder(project, name), 'Counter.tsx'), COUNTER.replace('__TEXT__', text))
}
