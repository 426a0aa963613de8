import { execa } from 'execa'
import { onTestFinished } from 'vitest'

/** Runs a built server on a free port, and stops it when the test ends. */
export async function startBuiltServer(serverFile: string, { env = {}, cwd = undefined } = {}) {
  const child = execa(process.execPath, [serverFile], {
    cwd,
    env: { PORT: '0', ...env },
    reject: false,
  })
  onTestFinished(async () => {
    child.kill('SIGKILL')
    await child
  })
  const port = await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const match = /listening on http:\S+:(\d+)/.exec(String(text))
      if (match) resolve(match[1])
    })
    child.then(({ stderr }) => reject(new Error(`The server exited: ${stderr}`)))
  })
  const origin = `http://127.0.0.1:${port}`
  return { origin, url: `${origin}/mcp`, kill: child.kill, exit: () => child }
}
