import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync } from 'node:fs'
import { parse } from 'dotenv'
import { SettingError } from './settings.js'

/** The variables of a `.env` file, or none where there is no such file. */
function readEnvFile(file: string): Record<string, string> {
  if (!existsSync(file)) return {}
  const bytes = readFileSync(file)
  // Windows PowerShell writes UTF-16, which would pass for a file with no settings and no sign-in.
  if (!isUtf8(bytes)) throw new SettingError(`${file} is not UTF-8. Save it as UTF-8.`)
  return parse(new TextDecoder().decode(bytes))
}

/** Adds a `.env` file's variables to `env`. An empty one there counts as unset. */
export function addEnvFile(env: NodeJS.ProcessEnv, file: string): NodeJS.ProcessEnv {
  for (const [name, value] of Object.entries(readEnvFile(file))) env[name] ||= value
  return env
}
