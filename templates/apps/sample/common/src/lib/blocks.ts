/** Data that is ready to be drawn. All of it is shown as text. */
export type Block =
  | { kind: 'text'; text: string }
  | { kind: 'list'; items: Block[] }
  | { kind: 'fields'; fields: { label: string; block: Block }[] }
  | { kind: 'table'; labels: string[]; rows: Block[][] }

type Column<Item> = [label: string, show: (item: Item) => Block]

/** Any value at all. `table` and `fields` fall back on it when real data is not as expected. */
export function value(data: unknown): Block {
  if (Array.isArray(data)) {
    if (data.length === 0) return text('None')
    if (data.every(isObject)) return table(data, columnsOf(data))
    return { kind: 'list', items: data.map(value) }
  }
  if (isObject(data))
    return Object.keys(data).length ? fields(data, columnsOf([data])) : text('None')
  // Some hosts send numbers and booleans as strings, and null as an empty one.
  const shown = data == null || typeof data === 'function' ? '' : String(data)
  if (/^(true|false)$/i.test(shown)) return text(/^t/i.test(shown) ? 'Yes' : 'No')
  return text(shown || '–')
}

export function table<Row>(
  rows: Row[] | null | undefined,
  columns: Column<NonNullable<Row>>[],
): Block {
  if (!Array.isArray(rows) || rows.length === 0) return value(rows)
  return {
    kind: 'table',
    labels: columns.map(([label]) => label),
    rows: rows.map((row) =>
      columns.map(([, show], index) => (isObject(row) ? show(row) : value(index ? null : row))),
    ),
  }
}

export function fields<Item>(item: Item, columns: Column<NonNullable<Item>>[]): Block {
  if (!isObject(item)) return value(item)
  return { kind: 'fields', fields: columns.map(([label, show]) => ({ label, block: show(item) })) }
}

function text(text: string): Block {
  return { kind: 'text', text }
}

function isObject(data: unknown): data is Record<string, unknown> {
  return typeof data === 'object' && data !== null && !Array.isArray(data)
}

function columnsOf(items: Record<string, unknown>[]): Column<Record<string, unknown>>[] {
  const keys = new Set(items.flatMap((item) => Object.keys(item)))
  return [...keys].map((key) => [key, (item) => value(item[key])])
}
