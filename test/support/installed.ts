import { mkdtempSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { inject } from 'vitest'
import { checkout } from './cli.js'
import { runIn } from './generated.js'
import { oncePerRun } from './once.js'
import { packedTarball } from './tarball.js'
import { writeFiles } from './temp.js'

const readJson = (file: string) => JSON.parse(readFileSync(join(checkout, file), 'utf8'))

function dependenciesIn(pattern: string, ignore: string[] = []) {
  const manifests = globSync(pattern, { cwd: checkout, ignore }).sort().map(readJson)
  return Object.assign({}, ...manifests.flatMap((it) => [it.dependencies, it.devDependencies]))
}

/** One `npm install` of the tarball and of all that any template needs, on both SDK lines. */
async function install(top: string) {
  const dependencies = {
    ...dependenciesIn('test/project/fixtures/first-release/*/package.json'),
    ...dependenciesIn('templates/**/package.json', ['templates/sdk/1']),
    'create-mcp-app': `file:${await packedTarball()}`,
  }
  // As a workspace, line 1 gets its own version of what the lines disagree on.
  writeFiles(top, {
    'package.json': JSON.stringify({ private: true, workspaces: ['sdk-1'], dependencies }),
    'sdk-1/package.json': JSON.stringify(readJson('templates/sdk/1/package.json')),
  })
  await runIn(
    top,
    ['npm', 'install', '--engine-strict', '--no-audit', '--no-fund'],
    inject('onlineEnv'),
  )

  // Taken for a release from the registry, the package does not pack itself into every project.
  const { version } = readJson('package.json')
  writeFiles(top, {
    'package.json': JSON.stringify({ dependencies: { 'create-mcp-app': version } }),
  })
  return top
}

/** A new, empty folder below the run's one real install. A project in it needs none of its own. */
export async function installedFolder(sdkLine = 2) {
  const top = await oncePerRun('install', install)
  return mkdtempSync(join(top, sdkLine === 1 ? 'sdk-1' : '', 'test-'))
}

/** A project that the installed `create-mcp-app` has made there. */
export async function installedProject({
  template = 'blank',
  framework = 'vanilla',
  sdkLine = 2,
  flags = [] as string[],
} = {}) {
  const folder = await installedFolder(sdkLine)
  const choices = [`--template=${template}`, `--framework=${framework}`, `--sdk=${sdkLine}`]
  await runIn(folder, ['create-mcp-app', 'app', ...choices, ...flags, '--no-install'])
  return join(folder, 'app')
}
