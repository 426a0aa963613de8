// A row is `{ label, unit, samples, target? }`. `samples` holds a list of numbers for each name.
// A target is `{ atMost }` or `{ atLeast }`: in the row's unit, or with `times`, as a share of
// that name's median.

import { median, quantile } from './sampling.js'

const COLUMNS = ['ours', 'hand-wired', 'mcp-use']
const HEADINGS = ['Measure', 'create-mcp-app', 'Hand-wired', 'mcp-use', 'Other baseline']

export function markdownTable(rows) {
  const headings = [...HEADINGS, 'Ratio', 'Target', 'Result']
  const lines = [headings, headings.map(() => '---'), ...rows.map(cellsOf)]
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

function cellsOf(row) {
  const { label, unit, samples } = row
  const other = Object.keys(samples).find((name) => !COLUMNS.includes(name))
  const base = row.target?.times ?? other
  const ratio = samples[base] && median(samples.ours) / median(samples[base])
  return [
    label,
    ...COLUMNS.map((name) => (samples[name] ? figure(samples[name], unit) : '')),
    other ? `${other}: ${figure(samples[other], unit)}` : '',
    ratio?.toFixed(2) ?? '',
    ...(row.target ? verdict(row, ratio) : ['', '']),
  ]
}

function verdict({ samples, unit, target: { atMost, atLeast, times } }, ratio) {
  const bound = atMost === undefined ? `≥ ${atLeast}` : `≤ ${number(atMost, 2)}`
  const wording = times ? `${bound} × ${times}` : `${bound} ${unit}`.trim()
  const value = times ? ratio : median(samples.ours)
  if (value === undefined) return [wording, 'not judged']
  const isMet = atMost === undefined ? value >= atLeast : value <= atMost
  return [wording, isMet ? 'met' : '**missed**']
}

/** The median, and the quartiles where the samples differ. */
function figure(values, unit) {
  const digits = median(values) < 20 ? 1 : 0
  const [low, middle, high] = [0.25, 0.5, 0.75].map((at) => number(quantile(values, at), digits))
  return `${middle} ${unit}`.trim() + (low === high ? '' : ` (${low}–${high})`)
}

const number = (value, maximumFractionDigits) =>
  value.toLocaleString('en-US', { maximumFractionDigits })
