import { inertLine, UserError } from '../system/index.js'
import { type Collected, collectFacts, type ReleaseServer } from './collect.js'
import { type Config, expandHosts, levelOf, loadConfig } from './config.js'
import { type Coverage, coverageOf, foundApp } from './coverage.js'
import { levelFromComments } from './directives.js'
import type { Facts } from './facts.js'
import type { Edit, Finding } from './finding.js'
import { type HostOutlook, hostTable } from './host-table.js'
import { bySeverity, type FaultGroup, judge } from './judge.js'
import type { DiagnoseOptions } from './options.js'
import type { FoundServer } from './own-server.js'
import type { Rule } from './rule.js'
import { rulePageUrl } from './rule-pages.js'
import { Targets } from './targets.js'
import { excerpt } from './wording.js'

/** Lines by relative path. */
export type SourceLines = Map<string, string[]>

export interface Diagnosis extends Coverage {
  /** The gravest first, then by place. */
  findings: Finding[]
  /** How many findings the config file and comments switched off. */
  silenced: number
  /** Empty unless hosts were named. */
  hosts: HostOutlook[]
  /** The files that findings point into, as they were judged. */
  lines: SourceLines
}

/** Checks a project, a server or both. Throws a `UserError` where there is nothing to check. */
export async function diagnose(options: DiagnoseOptions): Promise<Diagnosis> {
  // The server closes while the rules run.
  let closing: Promise<void> | undefined
  try {
    const examination = await examine(options, (server) => {
      closing = server.close?.()
    })
    return await diagnosisOf(examination, options)
  } finally {
    await closing
  }
}

export interface Checked {
  diagnosis: Diagnosis
  facts: Facts
  server: FoundServer
}

/** As `diagnose`, for work that goes on from what was checked. The server runs until `use` ends. */
export async function diagnoseThen<Result>(
  options: DiagnoseOptions,
  use: (checked: Checked) => Promise<Result>,
): Promise<Result> {
  let server: FoundServer = {}
  try {
    const examination = await examine(options, (found) => {
      server = found
    })
    const diagnosis = await diagnosisOf(examination, options)
    return await use({ diagnosis, facts: examination.collected.facts, server })
  } finally {
    await server.close?.()
  }
}

async function diagnosisOf(
  { collected, targets, groups, silenced, lines }: Examination,
  options: DiagnoseOptions,
): Promise<Diagnosis> {
  // A fault in a link, or one that stops the server, can hide the whole app.
  const hidesApp = ({ rule, severity }: FaultGroup): boolean =>
    rule.id.startsWith('link/') ||
    rule.id === 'server/gated-ui' ||
    (severity === 'error' && collected.isIncomplete)
  if (!foundApp(collected) && !groups.some(hidesApp)) throw nothingToCheck(options, collected)
  return {
    findings: groups.map(toFinding).sort(inReportOrder),
    silenced,
    ...coverageOf(collected, await loadRules()),
    hosts: hostTable(collected.facts, groups, targets),
    lines,
  }
}

/** The edits that mend each finding with one right repair. Only source has any. */
export async function findRepairs(options: DiagnoseOptions): Promise<Edit[][]> {
  const { root, hosts, configFile } = options
  const { groups } = await examine({ root, hosts, configFile, run: false })
  return groups.map(editsOf).filter((edits) => edits.length > 0)
}

export function exitCodeOf({ findings }: Diagnosis, { strict = false } = {}): 0 | 1 {
  const failing = strict ? ['error', 'warning'] : ['error']
  return findings.some(({ severity }) => failing.includes(severity)) ? 1 : 0
}

interface Examination {
  collected: Collected
  targets: Targets
  groups: FaultGroup[]
  silenced: number
  lines: SourceLines
}

async function examine(options: DiagnoseOptions, release?: ReleaseServer): Promise<Examination> {
  const config = await loadConfig(options.root, options.configFile)
  const hosts = expandHosts([...config.hosts, ...(options.hosts ?? [])])
  const collected = await collectFacts({ ...options, hosts }, loadRules, release)
  const targets = new Targets(collected.facts)
  const all = judge(collected.facts, await loadRules(), targets)
  const lines = linesOf(all, collected.facts)
  const groups = all.flatMap((group) => withUsersLevel(group, config, lines))
  return { collected, targets, groups, silenced: all.length - groups.length, lines }
}

function linesOf(groups: FaultGroup[], { source }: Facts): SourceLines {
  const files = new Set(groups.flatMap(({ at }) => at?.file ?? []))
  return new Map([...files].map((file) => [file, source?.textOf(file)?.split(/\r\n?|\n/) ?? []]))
}

/** They are well over a hundred modules, so they load while a project builds and not before. */
async function loadRules(): Promise<Rule[]> {
  return (await import('./catalog.js')).rules
}

function withUsersLevel(group: FaultGroup, config: Config, lines: SourceLines): FaultGroup[] {
  const { at, rule, severity } = group
  const commented = at && levelFromComments(lines.get(at.file) ?? [], at.line, rule.id)
  const level = commented ?? levelOf(config, rule.id) ?? severity
  return level === 'off' ? [] : [{ ...group, severity: level }]
}

function editsOf({ edits, faults }: FaultGroup): Edit[] {
  return edits?.length ? faults.flatMap((fault) => fault.edits ?? []) : []
}

function toFinding(group: FaultGroup): Finding {
  const { rule, severity, message, fix, at, target, hosts } = group
  return {
    rule: rule.id,
    severity,
    message: inertLine(message),
    fix: inertLine(fix),
    ...(at && { file: at.file, line: at.line, column: at.column }),
    ...(target !== undefined && { target: inertLine(target) }),
    ...(hosts && { hosts }),
    ...(editsOf(group).length > 0 && { fixable: true }),
    docs: rulePageUrl(rule.id),
  }
}

function inReportOrder(a: Finding, b: Finding): number {
  const compare = (left = '', right = ''): number => Number(left > right) - Number(left < right)
  return (
    bySeverity(a, b) ||
    compare(a.file, b.file) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    compare(a.rule, b.rule) ||
    compare(a.target, b.target) ||
    compare(a.message, b.message)
  )
}

function nothingToCheck({ root, server }: DiagnoseOptions, { facts }: Collected): UserError {
  const unread = (facts.source?.unparsed ?? [])
    .slice(0, 5)
    .map(({ at, reason }) => `Doctor could not read ${at.file}: ${excerpt(reason, 200)}\n`)
  return new UserError(
    server
      ? 'The server has no MCP App: no tool links to a widget, and no ui:// resource is listed.\n' +
          'Check that it is the right server, and that a tool sets _meta.ui.resourceUri.'
      : `There is no MCP App in ${root}: no tool links to a widget, and no widget was found.\n` +
          unread.join('') +
          'Name the right folder, or ask a server in any language with --url URL or --stdio "CMD".',
  )
}
