import { extname } from 'node:path'
import { parseSync } from 'rolldown/utils'
import type { ParseResult, ParserOptions } from 'vite'
import { COMPONENT_FILE, parseComponent } from './components/index.js'
import { Module } from './module.js'
import { nestingProblem } from './nesting.js'
import type { SourceText } from './source-text.js'
import type { Span } from './value.js'

export interface SyntaxProblem {
  error: string
  at: Span
}

type Language = 'js' | 'jsx' | 'ts' | 'tsx'

interface Script {
  source: SourceText
  language: Language
}

interface Parsed extends Pick<ParseResult, 'program' | 'module'> {
  errors: { message: string; labels: { start: number }[] }[]
}

export const SCRIPT_FILE = /\.([cm]?[jt]s|[jt]sx|vue|svelte)$/

/** An inline script, as a browser would read it. */
export function parseScript(source: SourceText): Module | SyntaxProblem {
  return toModule(source, parse(source, 'js'))
}

/** A script file, or the `<script>` blocks of a Vue or Svelte component as one module. */
export function parseFile(file: SourceText): Module | SyntaxProblem {
  const script = scriptOf(file)
  if ('error' in script) return script
  const { source, language } = script
  return toModule(source, parse(source, language))
}

/** Much quicker than `parseFile`, as the tree never crosses into JavaScript. */
export function skim(file: SourceText): SyntaxProblem | { imports: string[] } {
  const script = scriptOf(file)
  if ('error' in script) return script
  const { source, language } = script
  const result = parse(source, language)
  const isLoaded = ({ entries }: { entries: { isType: boolean }[] }): boolean =>
    entries.length === 0 || entries.some(({ isType }) => !isType)
  return (
    problemIn(source, result) ?? {
      imports: result.module.staticImports
        .filter(isLoaded)
        .map(({ moduleRequest }) => moduleRequest.value),
    }
  )
}

function parse(source: SourceText, lang: Language): Parsed {
  const options = { lang, preserveParens: false }
  const result = parseWithinDepth(source.file, source.text, {
    ...options,
    sourceType: 'unambiguous',
  })
  if (result.errors.length === 0) return result
  // CommonJS may return from its top level.
  const retried = parseWithinDepth(source.file, source.text, { ...options, sourceType: 'commonjs' })
  return retried.errors.length === 0 ? retried : result
}

function toModule(source: SourceText, result: Parsed): Module | SyntaxProblem {
  return problemIn(source, result) ?? new Module(source, result.program)
}

function problemIn(source: SourceText, { errors }: Parsed): SyntaxProblem | undefined {
  const [first] = errors
  return first && { error: first.message, at: source.locate(first.labels[0]?.start ?? 0) }
}

function scriptOf(file: SourceText): Script | SyntaxProblem {
  if (COMPONENT_FILE.test(file.file)) return componentScript(file)
  const extension = extname(file.file)
  if (extension === '.tsx') return { source: file, language: 'tsx' }
  return { source: file, language: extension.endsWith('ts') ? 'ts' : 'jsx' }
}

/** Blanks all but the scripts, so that offsets stay those of the file. */
function componentScript(file: SourceText): Script | SyntaxProblem {
  const component = parseComponent(file)
  if ('error' in component) return component
  let text = ''
  let language: Language = 'jsx'
  for (const { start, end, lang } of component.scripts) {
    text = `${text.padEnd(start - 1)}\n${file.text.slice(start, end)}`
    if (lang?.startsWith('t')) language = lang === 'tsx' ? 'tsx' : 'ts'
  }
  return { source: file.masked(text.padEnd(file.text.length)), language }
}

export function parseWithinDepth(file: string, text: string, options: ParserOptions): Parsed {
  const problem = nestingProblem(file, text, options)
  if (!problem) return parseSync(file, text, options)
  const { program, module } = parseSync(file, '', options)
  return { program, module, errors: [{ message: problem.message, labels: [problem] }] }
}
