import { DEFAULT_FOLDER } from './choices.js'

const MAX_LENGTH = 214
const RESERVED = ['', 'node_modules', 'favicon.ico']

/** A valid npm name that is as close to a folder's name as it can be. */
export function packageNameFor(folderName: string): string {
  const name = folderName
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    // The way round through upper case turns ß into ss.
    .toUpperCase()
    .toLowerCase()
    .replace(/[^a-z0-9._]+/g, '-')
    .slice(0, MAX_LENGTH)
    .replace(/^[-._]+|[-._]+$/g, '')
  return RESERVED.includes(name) ? DEFAULT_FOLDER : name
}
