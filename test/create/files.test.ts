import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { FRAMEWORKS, TEMPLATES } from '../../src/create/choices.js'
import { createProject } from '../../src/create/create-project.js'
import { packageNameFor } from '../../src/create/package-name.js'
import { writeProject } from '../../src/create/target-folder.js'
import { templateFiles } from '../../src/create/template-files.js'
import * as toolchain from '../../src/create/toolchain.js'
import { filesWithoutServer } from '../../src/create/without-server.js'
import { standaloneFiles } from '../../src/create/workspace.js'
import { requireProgram } from '../support/programs.js'
import { tempFolder } from '../support/temp.js'

// Packing the toolchain would be most of the work here, and it has tests of its own.
vi.spyOn(toolchain, 'toolchainForProject').mockResolvedValue({ specifier: '^1.0.0' })

const MANAGERS = [
  { name: 'npm' },
  { name: 'pnpm', version: '10.4.1' },
  { name: 'yarn', version: '1.22.22' },
  { name: 'yarn', version: '4.9.0' },
  { name: 'bun' },
]

async function create(template, manager = { name: 'npm' }) {
  const root = join(tempFolder(), 'app')
  await createProject(root, { template, framework: 'react', sdkLine: 2 }, manager)
  return { root, read: (path) => readFileSync(join(root, path), 'utf8') }
}

test.for(Object.keys(TEMPLATES))('%s keeps no placeholder', async (template) => {
  const { root } = await create(template)
  for (const entry of readdirSync(root, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue
    const file = join(entry.parentPath, entry.name)
    expect(file + readFileSync(file, 'utf8')).not.toMatch(/__[A-Z_]+__/)
  }
})

test('without a server, the viewer has its widget and no documents', async () => {
  const files = await filesWithoutServer(
    { template: 'viewer', framework: 'vue', sdkLine: 2 },
    false,
  )
  const folders = [...files.keys()]
    .filter((path) => path.includes('/'))
    .map((path) => path.split('/')[0])
  expect([...new Set(folders)].sort()).toEqual(['.vscode', 'src', 'test'])
})

test("the README and AGENTS.md carry the project's name", async () => {
  const { read } = await create('blank')
  expect(read('README.md')).toMatch(/^# app\n/)
  expect(read('AGENTS.md')).toMatch(/^# Working on app\n/)
})

test('each widget loads a script that exists', async () => {
  for (const [template, { widget }] of Object.entries(TEMPLATES)) {
    for (const [framework, { entry }] of Object.entries(FRAMEWORKS)) {
      const files = await templateFiles({ template, framework, sdkLine: 2 })
      expect(files.get(`src/widgets/${widget}/index.html`)).toContain(`src="./${entry}"`)
      expect(files.has(`src/widgets/${widget}/${entry}`)).toBe(true)
    }
  }
})

test('VS Code is pointed at the port that dev takes', async () => {
  const { read } = await create('blank')
  const { port } = new URL(JSON.parse(read('.vscode/mcp.json')).servers.app.url)
  expect(read('vite.config.ts')).toContain(`mcpApp({ port: ${port} })`)
})

test('each setting in .env.example has a comment above it', async () => {
  const { read } = await create('form')
  expect(read('.env.example').match(/(?<=^# .+\n)\w+(?==$)/gm)).toEqual([
    ...['PORT', 'HOST', 'PUBLIC_URL', 'ALLOWED_HOSTS', 'ALLOWED_ORIGINS'],
    ...['OAUTH_ISSUER', 'OAUTH_AUDIENCE', 'OAUTH_SCOPES', 'ORDERS_DIR', 'REDIS_URL'],
  ])
})

test.for(MANAGERS)(
  'the workflow for $name runs doctor and passes actionlint',
  async (manager, context) => {
    const { root, read } = await create('table', manager)
    const { steps } = parse(read('.github/workflows/ci.yml')).jobs.check
    expect(steps.at(-1).run).toMatch(
      new RegExp(`^${manager.name} run doctor (-- )?--browser --strict$`),
    )

    requireProgram('actionlint', context)
    const { stdout } = await execa('actionlint', ['.github/workflows/ci.yml'], { cwd: root })
    expect(stdout).toBe('')
  },
)

test.for(MANAGERS.slice(1))('a project for $name $version names no other', async (manager) => {
  const { read } = await create('blank', manager)
  for (const file of ['README.md', 'AGENTS.md', 'Dockerfile', '.github/workflows/ci.yml']) {
    expect(read(file)).toContain(`${manager.name} run `)
    expect(read(file)).not.toMatch(/\bnpm (run|ci)/)
  }
})

test('any folder name gives a valid package name', () => {
  const names = fc.oneof(fc.string(), fc.string({ unit: 'binary', maxLength: 400, size: 'max' }))
  fc.assert(
    fc.property(names, (folder) => {
      expect(packageNameFor(folder)).toMatch(/^[a-z0-9][a-z0-9._-]{0,213}$/)
    }),
    { seed: 1 },
  )
  expect(['My App', '.hidden', '日本語', 'node_modules'].map(packageNameFor)).toEqual([
    ...['my-app', 'hidden', 'my-mcp-app', 'my-mcp-app'],
  ])
})

test('a write that fails halfway takes back the rest', () => {
  const parent = tempFolder({ '.git/HEAD': '' })
  const clash = new Map([
    ['src/a.ts', ''],
    ['b', ''],
    ['b/c', ''],
  ])
  for (const folder of [parent, join(parent, 'new/app')]) {
    expect(() => writeProject(folder, clash)).toThrow()
    expect(readdirSync(parent)).toEqual(['.git'])
  }
})

test('a project stands alone inside a workspace that does not list it', async () => {
  const top = tempFolder({
    'pnpm-workspace.yaml': '\uFEFFpackages:\r\n  - ./apps/*  # all\r\n  - "!apps/old"\r\n',
    'package.json': '{\n\t"workspaces": ["apps/*/"]\n}',
  })
  const filesFor = async (path, manager) => [
    ...(await standaloneFiles(join(top, path), manager)).keys(),
  ]
  const [npm, pnpm, yarn1, yarn] = MANAGERS

  expect(await filesFor('apps/new', pnpm)).toEqual([])
  expect(await filesFor('apps/old', pnpm)).toEqual(['pnpm-workspace.yaml'])
  expect(await filesFor('tools/new', pnpm)).toEqual(['pnpm-workspace.yaml'])
  expect(await filesFor('apps/new', yarn)).toEqual([])
  expect(await filesFor('tools/new', yarn)).toEqual(['.yarnrc.yml', 'yarn.lock'])
  expect(await filesFor('tools/new', yarn1)).toEqual(['.yarnrc'])
  expect(await filesFor('tools/new', npm)).toEqual([])

  writeFileSync(join(top, 'pnpm-workspace.yaml'), 'packages: [')
  await expect(filesFor('apps/new', pnpm)).rejects.toThrow(/Cannot read .*pnpm-workspace.yaml/)
})
