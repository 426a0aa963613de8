import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import type { ParserOptions } from 'vite'

/** The parser is native code that recurses. Past a few thousand levels it would end the process. */
const MAX_DEPTH = 2000

const TOO_DEEP = `Its brackets nest more than ${MAX_DEPTH} levels deep`
const TOO_LONG = `One statement chains more than ${MAX_DEPTH} branches, operators or tags`

const TRIAL = `
import { text } from 'node:stream/consumers'
const [parser, file, options] = JSON.parse(process.argv[1])
const { parseSync } = await import(parser)
let level = [parseSync(file, await text(process.stdin), options).program]
for (let depth = 0; level.length > 0; depth++) {
  if (depth > ${MAX_DEPTH}) process.exit(1)
  level = level.flatMap((node) => Object.values(node).flat()).filter((child) => child?.type)
}`

/** Such a script may be sound, and run in a browser. */
export function isNestingProblem(message: string): boolean {
  return [TOO_DEEP, TOO_LONG].includes(message)
}

/** Why a script nests too deep to be parsed here, if it does. */
export function nestingProblem(
  file: string,
  text: string,
  options: ParserOptions,
): { message: string; start: number } | undefined {
  if (text.length <= MAX_DEPTH) return undefined
  const { deepAt, longAt } = scan(text)
  if (deepAt !== undefined) return { message: TOO_DEEP, start: deepAt }
  if (longAt === undefined || survivesTrial(file, text, options)) return undefined
  return { message: TOO_LONG, start: longAt }
}

/**
 * Where brackets get too deep, and where a chain may: each `else`, operator and tag is a level of
 * the tree too. What is in strings counts as well, so a long chain is only a suspicion.
 */
function scan(text: string): { deepAt?: number; longAt?: number } {
  const outer: { links: number; branches: number }[] = []
  let [links, branches] = [0, 0]
  let longAt: number | undefined
  // Encoded data is passed over whole, as its signs would count as operators.
  for (const { 0: token, index } of text.matchAll(
    /base64,[\w+/]*|\belse\b|[-+*|&?!.<>()[\]{},;]/g,
  )) {
    if ('([{'.includes(token)) {
      if (outer.push({ links: links + 1, branches }) > MAX_DEPTH) return { deepAt: index }
      branches = 0
    } else if (')]}'.includes(token)) ({ links, branches } = outer.pop() ?? { links, branches })
    else if (token === 'else') branches++
    else if (token === ',' || token === ';') links = outer.at(-1)?.links ?? 0
    else links++
    if (links > 2 * MAX_DEPTH || branches > MAX_DEPTH) longAt ??= index
  }
  return { longAt }
}

/** Parses in a process of its own, which may die of it. */
function survivesTrial(file: string, text: string, options: ParserOptions): boolean {
  const parser = pathToFileURL(createRequire(import.meta.url).resolve('rolldown/utils')).href
  const args = ['--input-type=module', '--eval', TRIAL, JSON.stringify([parser, file, options])]
  return (
    spawnSync(process.execPath, args, { input: text, stdio: ['pipe', 'ignore', 'ignore'] })
      .status === 0
  )
}
