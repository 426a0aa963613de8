import { afterAll } from 'vitest'
import { startProcessTree } from '../../src/system/index.js'

export type CleanUp = (stop: () => Promise<unknown>) => void

/** Collects what must stop when the file's tests end, even if their set-up failed halfway. */
export function cleanUpAfterAll(): CleanUp {
  const stops: Parameters<CleanUp>[0][] = []
  afterAll(async () => {
    for (const stop of stops.reverse()) await stop()
  })
  return (stop) => void stops.push(stop)
}

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`

/** Starts a program with `home` for its files and only `env`, and resolves when it prints `ready`. */
export async function startProgram(command: string[], { home, env = {}, ready = /^/, cleanUp }) {
  const variables = Object.entries({ HOME: home, PATH: process.env.PATH, ...env })
  const line = ['env', '-i', ...variables.map((pair) => pair.join('=')), ...command]
  const { child, ended, stop } = startProcessTree(line.map(quoted).join(' '), home)
  cleanUp(stop)

  let output = ''
  return new Promise<RegExpExecArray>((resolve, reject) => {
    function hear(chunk: string) {
      output += chunk
      const match = ready.exec(output)
      if (match) resolve(match)
    }
    for (const stream of [child.stdout, child.stderr]) stream.on('data', hear)
    hear('')
    ended.then((how) => reject(new Error(`${command.join(' ')} ${how}:\n${output}`)))
  })
}
