import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export type Files = Record<string, string | Uint8Array>

const made: string[] = []

export function removeTempFolders() {
  for (const folder of made.splice(0))
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
}

/** A new folder outside the checkout, removed when the test file ends. */
export function tempFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-app-test-')))
  made.push(folder)
  writeFiles(folder, files)
  return folder
}

export function writeFiles(root: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), content)
  }
}
