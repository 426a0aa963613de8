import type { Run } from '../../schema'
import type { State } from './app'

export const COLUMNS = [
  { column: 'flow', label: 'Flow' },
  { column: 'status', label: 'Status' },
  { column: 'startedAt', label: 'Started' },
] as const

export type Column = (typeof COLUMNS)[number]['column']

export interface Sort {
  column: Column
  order: 'ascending' | 'descending'
}

export function visibleRuns({ runs = [], filter, sort }: State): Run[] {
  const wanted = filter.trim().toLowerCase()
  const sign = sort.order === 'ascending' ? 1 : -1
  return runs
    .filter((run) =>
      [run.id, run.flow, run.status, run.error].join(' ').toLowerCase().includes(wanted),
    )
    .sort((a, b) => sign * a[sort.column].localeCompare(b[sort.column]))
}

export function orderOf(column: Column, { sort }: State): Sort['order'] | 'none' {
  return sort.column === column ? sort.order : 'none'
}

export function summaryOf({ runs = [] }: State): string {
  const failed = runs.filter((run) => run.status === 'failed')
  return `${failed.length} of ${runs.length} failed`
}

export function emptyTextOf({ runs }: State): string {
  return runs?.length ? 'No runs match the filter.' : 'There are no runs yet.'
}

export function startOf(run: Run, { host }: State): string {
  return new Date(run.startedAt).toLocaleString(host?.locale, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    timeZone: host?.timeZone,
  })
}
