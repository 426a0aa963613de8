import { readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { TEMPLATES } from '../../dist/create/choices.js'
import { createMcpApp } from '../support/cli.js'
import { runIn } from '../support/generated.js'
import { tempFolder } from '../support/temp.js'

/** Every template in one framework. The projects sit side by side, below one real install. */
export function testColumn(framework: string, sdkLine = 2) {
  const top = tempFolder()
  const templates = Object.keys(TEMPLATES)
  // What hosts differ in is met by an app's logic, which all frameworks share.
  const hosts = framework === 'vanilla' && sdkLine === 2 ? ['--host=all'] : []

  beforeAll(async () => {
    const dependencies = {}
    for (const template of templates) {
      const flags = [`--template=${template}`, `--framework=${framework}`, `--sdk=${sdkLine}`]
      const { stderr } = await createMcpApp([template, ...flags, '--no-install'], { cwd: top })
      expect(stderr).toBe('')
      const manifest = JSON.parse(readFileSync(join(top, template, 'package.json'), 'utf8'))
      const tarball = manifest.devDependencies['create-mcp-app'].replace('file:', '')
      Object.assign(dependencies, manifest.dependencies, manifest.devDependencies, {
        'create-mcp-app': `file:${resolve(top, template, tarball)}`,
      })
    }
    writeFileSync(join(top, 'package.json'), JSON.stringify({ private: true, dependencies }))
    await runIn(top, ['npm', 'install', '--engine-strict', '--no-audit', '--no-fund'])
  }, 600_000)

  test.each(templates)(
    '%s passes its typecheck, test, build and doctor',
    async (template) => {
      const npmRun = (...args) => runIn(join(top, template), ['npm', 'run', '--silent', ...args])
      await npmRun('typecheck')
      expect((await npmRun('test')).stdout).toMatch(/Tests +\d+ passed \(/)
      expect((await npmRun('build')).stderr).toBe('')
      const flags = ['--browser', '--strict', '--format=json', ...hosts]
      const { findings } = JSON.parse((await npmRun('doctor', '--', ...flags)).stdout)
      expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([])
    },
    600_000,
  )
}
