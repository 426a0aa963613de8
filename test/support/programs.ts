import { execaSync } from 'execa'

/** Leaves a test out, aloud, where a program that it needs is missing. In CI that is a failure. */
export function requireProgram(name: string, { task, skip }) {
  if (!execaSync(name, ['--version'], { reject: false }).failed) return
  const reason = `${name} is not installed`
  if (process.env.CI) throw new Error(`${reason}, and CI leaves no test out.`)
  process.stderr.write(`Left out "${task.name}": ${reason}.\n`)
  skip(reason)
}
