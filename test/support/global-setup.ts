import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Debian's Chromium without its windows, where a page costs a third as much. */
const HEADLESS_SHELL = '/usr/bin/chromium-headless-shell'

export default function setup({ provide, vitest }) {
  const runs = (project) => vitest.projects.some(({ name }) => name === project)
  // Before a release, the tests take the browser that a user's commands would find.
  const isRelease = runs('release')
  if (!isRelease && existsSync(HEADLESS_SHELL)) process.env.CHROME_PATH ||= HEADLESS_SHELL

  // Node 20 parses these certificates at each start, and a run starts thousands of processes.
  const { NODE_EXTRA_CA_CERTS } = process.env
  provide('onlineEnv', { NODE_EXTRA_CA_CERTS })
  if (!isRelease && !runs('hosts')) delete process.env.NODE_EXTRA_CA_CERTS

  // All files of the run share this folder. What goes in it is made on first use.
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-app-test-run-')))
  provide('runFolder', folder)
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
}
