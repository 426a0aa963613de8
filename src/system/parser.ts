import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import type * as Vite from 'vite'

const vite = createRequire(import.meta.url).resolve('vite')

/** Where Vite takes its parser from. All of Vite takes several times as long to load. */
export const PARSER_URL: string = pathToFileURL(createRequire(vite).resolve('rolldown/utils')).href

export const { parseSync }: Pick<typeof Vite, 'parseSync'> = await import(PARSER_URL)
