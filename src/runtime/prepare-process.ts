import { Console } from 'node:console'
import { basename, dirname, join } from 'node:path'
import { addEnvFile } from './env-file.js'
import { SettingError } from './settings.js'
import { setWidgetUris } from './widget-uri.js'

export const usesStdio = (): boolean => process.argv.includes('--stdio')

/** What must be in place before the user's module loads. `folder` holds the built server. */
export function prepareProcess(folder: string, widgets: { name: string; uri: string }[]): void {
  // Hosts start a server in any folder, so `.env` is sought from the file and not from there.
  const homes = basename(folder) === 'dist' ? [folder, dirname(folder)] : [folder]
  try {
    for (const home of homes) addEnvFile(process.env, join(home, '.env'))
  } catch (error) {
    if (!(error instanceof SettingError)) throw error
    console.error(error.message)
    process.exit(2)
  }
  // On stdio, stdout is the protocol, and one stray line there drops the connection.
  if (usesStdio()) Object.assign(console, new Console(process.stderr))
  setWidgetUris(widgets)
}
