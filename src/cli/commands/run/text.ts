import { bold, green, red } from 'kolorist'
import { inert } from '../../../system/index.js'
import type { ReportedCall, RunReport } from '../../../testing/run/index.js'

type Blocks = { type: string; text?: string }[]

/** The report for a reader. A part with nothing in it is left out. */
export function describeRun(report: RunReport, { isWhole }: { isWhole: boolean }): string {
  const { text, snapshot, modelContext, displayMode, problems } = report
  const data = modelContext?.structuredContent
  const parts: [heading: string, lines: string[]][] = [
    [report.hiddenFromModel ? 'Result (only widgets see this tool)' : 'Result', [text]],
    [displayMode === 'inline' ? 'Widget' : `Widget (${displayMode})`, [snapshot]],
    ['Calls by the widget', report.toolCalls.map(describeCall)],
    ["The model's context", [...textsOf(modelContext?.content), data ? JSON.stringify(data) : '']],
    ['Messages to the chat', report.chatMessages.flatMap(({ content }) => textsOf(content))],
    ['Links', report.links],
    ['Console', report.console.map(({ level, text }) => `${level}: ${text}`)],
  ]
  const sections = parts.flatMap(([heading, lines]) => section(bold(heading), lines))
  const count = problems.length === 1 ? '1 problem' : `${problems.length} problems`
  const hasFailed = report.toolCalls.some(({ error }) => error !== undefined)
  const verdict = `${green('✓')} No problems${hasFailed ? ', but a call by the widget failed' : ''}.`
  const allWell = isWhole && problems.length === 0 ? [verdict] : []
  return [...sections, ...section(red(`✗ ${count}`), problems), ...allWell].join('\n\n')
}

function section(heading: string, lines: string[]): string[] {
  const body = inert(lines.filter(Boolean).join('\n'))
  return body === '' ? [] : [`${heading}\n${body.replace(/^(?=.)/gm, '  ')}`]
}

function describeCall({ name, arguments: args, error, pending }: ReportedCall): string {
  const ending = pending ? ' has no answer yet' : error === undefined ? '' : ` failed: ${error}`
  return `${name} ${JSON.stringify(args)}${ending}`
}

function textsOf(content: Blocks = []): string[] {
  return content.map(({ type, text }) => text ?? `[${type}]`)
}
