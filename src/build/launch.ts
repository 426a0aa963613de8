import { mkdtemp, rm, symlink } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { findInstall, type Project } from '../project/index.js'
import { addEnvFile } from '../runtime/env-file.js'
import { messageOf, UserError } from '../system/index.js'
import { ChildEnded, startChild } from '../system/rpc.js'
import { type BuildOptions, buildProject, type ProjectBuild } from './build-project.js'
import type { LaunchApi } from './launch-process.js'

export { USER_HEADER } from './user-header.js'

const START_LIMIT_MS = 20_000
const OUTPUT_LIMIT = 100_000

/** Callers have no token. They name a user in a header instead. */
const WITHOUT_SIGN_IN = { OAUTH_ISSUER: '', OAUTH_AUDIENCE: '', OAUTH_SCOPES: '' }

export interface LaunchOptions extends Omit<BuildOptions, 'outDir'> {
  env?: NodeJS.ProcessEnv
}

export interface LaunchedProject {
  url: string
  serverFile: string
  build: ProjectBuild
  /** The end of what the server has printed. */
  output(): { stdout: string; stderr: string }
  /** What the tools of a `traced` build have thrown. */
  thrown(): Promise<ReturnType<LaunchApi['thrown']>>
  close(): Promise<void>
}

/** Builds into a temporary folder, never `dist`, and runs that on loopback with `.env`. */
export async function launchProject(
  project: Project,
  { env = {}, ...options }: LaunchOptions = {},
): Promise<LaunchedProject> {
  const variables = { ...userEnv(project.root), ...WITHOUT_SIGN_IN, ...env }
  const outDir = await mkdtemp(join(tmpdir(), 'mcp-app-'))
  // The process starts up while the build runs.
  const server = forkServer(join(outDir, 'server.js'), project.root, variables)
  const close = async (): Promise<void> => {
    await server.stop()
    await rm(outDir, { recursive: true, force: true, maxRetries: 3 })
  }
  try {
    const build = await buildProject(project, { ...options, outDir })
    // For the packages that stay outside the bundle.
    const modules = findInstall(project.root)
    if (modules) await symlink(modules, join(outDir, 'node_modules'), 'junction')
    const url = await server.load()
    const { output, thrown } = server
    return { url, serverFile: build.serverFile, build, output, thrown, close }
  } catch (error) {
    await close()
    throw error
  }
}

function userEnv(root: string): NodeJS.ProcessEnv {
  try {
    return addEnvFile({ ...process.env }, join(root, '.env'))
  } catch (cause) {
    throw new UserError(messageOf(cause), { cause })
  }
}

interface ForkedServer extends Pick<LaunchedProject, 'output' | 'thrown'> {
  /** Runs the file, which must be there by now, and resolves with its URL. */
  load(): Promise<string>
  stop(): Promise<void>
}

function forkServer(serverFile: string, cwd: string, env: NodeJS.ProcessEnv): ForkedServer {
  const child = startChild<LaunchApi>('build/launch-process.js', {
    args: [serverFile],
    cwd,
    env,
    stdout: 'pipe',
    stderr: 'pipe',
    limitMs: START_LIMIT_MS,
  })
  const printed = { stdout: '', stderr: '' }
  for (const stream of ['stdout', 'stderr'] as const) {
    child.process[stream]?.setEncoding('utf8').on('data', (text: string) => {
      printed[stream] = (printed[stream] + text).slice(-OUTPUT_LIMIT)
    })
  }
  return {
    output: () => ({ ...printed }),
    thrown: () => child.rpc.thrown(),
    async load() {
      try {
        return `http://127.0.0.1:${await child.rpc.load()}/mcp`
      } catch (error) {
        if (!(error instanceof ChildEnded)) throw error
        const lines = [
          `The project's server did not start. ${whyNotStarted(error)}`,
          reason(printed.stderr),
          'Run `mcp-app dev` to see the place in your source.',
        ]
        throw new UserError(lines.filter(Boolean).join('\n'))
      }
    },
    stop: child.kill,
  }
}

function whyNotStarted({ ending }: ChildEnded): string {
  if (ending === undefined) return `It was still loading after ${START_LIMIT_MS / 1000} s.`
  return typeof ending === 'number'
    ? `It exited with code ${ending}.`
    : `It was ended by ${ending}.`
}

/** What Node printed, less the frames and the excerpt, which point into the bundle. */
function reason(stderr: string): string {
  return stderr
    .replace(/^file:.*\n.*\n *\^+\n/m, '')
    .split('\n')
    .filter((line) => line.trim() && !/^\s+at |^Node\.js v/.test(line))
    .slice(-10)
    .join('\n')
}
