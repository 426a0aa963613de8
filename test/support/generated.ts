import { join } from 'node:path'
import { execa } from 'execa'
import { createProject } from '../../src/create/create-project.js'
import { linkDependencies } from './project.js'
import { tempFolder } from './temp.js'

/** A new project from a template, with this checkout's packages in place of an install. */
export async function generatedProject(
  template: string,
  framework = 'vanilla',
  sdkLine = 2,
  folder = 'my äpp',
) {
  const root = join(tempFolder(), folder)
  await createProject(root, { template, framework, sdkLine }, { name: 'npm' })
  linkDependencies(root, sdkLine)
  return root
}

/** The environment of a user's shell: none of what Vitest and `npm test` have added. */
export function userEnv(extra = {}) {
  const added =
    /^(VITEST|NODE_ENV$|GITHUB_ACTIONS$|npm_(package|lifecycle|command|config_(local_prefix|user_agent)))/
  const kept = Object.entries(process.env).filter(([name]) => !added.test(name))
  return { ...Object.fromEntries(kept), NO_COLOR: '1', npm_config_prefer_offline: 'true', ...extra }
}

/** Runs a command as a user would, or a bin installed in or above `cwd`. Throws if it fails. */
export function runIn(cwd: string, [command, ...args]: string[], env = {}) {
  const options = { cwd, env: userEnv(env), extendEnv: false, preferLocal: true }
  return execa(command, args, { ...options, stdin: 'ignore' })
}
