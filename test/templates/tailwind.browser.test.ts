import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { buildWidget } from '../../src/build/build-widget.js'
import { FRAMEWORKS } from '../../src/create/choices.js'
import { createProject } from '../../src/create/create-project.js'
import { templateFiles } from '../../src/create/template-files.js'
import { findWidgets, loadProject } from '../../src/project/index.js'
import { startApp } from '../../src/testing/index.js'
import { linkDependencies, sampleProject } from '../support/project.js'
import { tempFolder, writeFiles } from '../support/temp.js'

test.each(Object.keys(FRAMEWORKS))('--tailwind adds its plugin in %s', async (framework) => {
  const files = await templateFiles({ template: 'table', framework, sdkLine: 2, tailwind: true })
  expect(files.get('vite.config.ts')).toMatch(/import tailwind from[\s\S]*\), tailwind\(\)\],/)
  expect(files.get('package.json')).toContain('"@tailwindcss/vite"')
})

test("classes win over the template's styles, and take the host's look and theme", async () => {
  const root = join(tempFolder(), 'my äpp')
  const choices = { template: 'table', framework: 'vanilla', sdkLine: 2, tailwind: true } as const
  await createProject(root, choices, { name: 'npm' })
  linkDependencies(root)
  const page = 'src/widgets/flow-runs/index.html'
  const probes = `<button id="own" class="mt-8 px-1 rounded-lg bg-secondary dark:mt-4">A</button>
    <button id="part" data-slot="checkbox" class="size-4" aria-label="B"></button>
    <span id="badge" class="badge p-0">C</span></body>`
  writeFiles(root, { [page]: readFileSync(join(root, page), 'utf8').replace('</body>', probes) })
  const app = await startApp({ root })
  onTestFinished(() => app.close())
  const widget = await app.open('list_flow_runs')
  const style = (id, names) =>
    widget.frame
      .locator(id)
      .evaluate((element, names) => names.map((name) => getComputedStyle(element)[name]), names)
  const own = () => style('#own', ['marginTop', 'paddingLeft', 'borderRadius', 'backgroundColor'])

  await widget.page.emulateMedia({ colorScheme: 'dark' })
  expect(await own()).toEqual(['32px', '4px', '10px', 'rgb(246, 246, 247)'])
  await widget.page.emulateMedia({ colorScheme: 'light' })
  await widget.update({ theme: 'dark' })
  expect(await own()).toEqual(['16px', '4px', '10px', 'rgb(38, 38, 42)'])
  expect(await style('#part', ['height', 'borderTopWidth'])).toEqual(['16px', '0px'])
  expect(await style('#badge', ['paddingLeft'])).toEqual(['0px'])
})

async function buildWith(css: string, inTheme = '') {
  const project = await loadProject(
    sampleProject({
      'vite.config.ts':
        "import tailwind from '@tailwindcss/vite'\nexport default { plugins: [tailwind()] }",
      'src/lib/theme.css': `${inTheme}* {\n  margin: 0;\n  tab-size: 7;\n}\n`,
      'src/widgets/greeting/main.ts': "import './style.css'\ndocument.body.className = 'dark:mt-4'",
      'src/widgets/greeting/style.css': css,
    }),
  )
  return buildWidget(project, (await findWidgets(project))[0])
}

const layersIn = (html) => [
  ...new Set([...html.matchAll(/@layer ([\w, ]+)/g)].flatMap(([, names]) => names.split(/, ?/))),
]
const [TAILWIND, THEME] = ['@import "tailwindcss";', '@import "../../lib/theme.css";']

test.each([
  ['before', `${TAILWIND}\n${THEME}`],
  ['after', `\uFEFF${THEME}\r\n${TAILWIND}`],
])(
  'Tailwind that is added %s an unlayered theme.css beats it, and follows the host',
  async (_, css) => {
    const { html, warnings } = await buildWith(css)
    expect(html).toContain('.dark\\:mt-4:where([data-theme=dark]')
    expect(html).toMatch(/@layer components\{\*\{[^}]*tab-size:7/)
    expect(layersIn(html).slice(-3)).toEqual(['base', 'components', 'utilities'])
    expect(warnings).toEqual([])
  },
)

test("an author's own order of layers stays", async () => {
  const order = '@layer theme, base, kit, components, utilities;'
  const { html } = await buildWith(`${order}${TAILWIND}${THEME}@layer kit { p { top: 1px } }`)
  expect(layersIn(html).slice(-3)).toEqual(['kit', 'components', 'utilities'])
})

test('an unlayered theme.css that imports Tailwind itself is named', async () => {
  const { warnings } = await buildWith(THEME, `${TAILWIND}\n`)
  expect(warnings).toEqual([expect.stringContaining('src/lib/theme.css is in no layer')])
})

test("an author's own dark variant stays", async () => {
  const { html, warnings } = await buildWith(
    `${TAILWIND}\n${THEME}\n@custom-variant dark (&:is(.night *));`,
  )
  expect(html).toContain('.dark\\:mt-4:is(.night *)')
  expect(html).not.toContain('data-theme')
  expect(warnings).toEqual([])
})
