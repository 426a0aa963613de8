import {
  entriesOf,
  get,
  isAbsent,
  itemsOf,
  optionsOf,
  sketchOf,
  UNKNOWN,
  type Value,
} from '../../js/value.js'
import type { ToolFacts } from '../server-facts.js'

/** A tool's results, less those that report a failure. */
export function successesOf({ results }: ToolFacts): Value[] {
  return results.flatMap(optionsOf).filter((result) => {
    const flag = get(result, 'isError')
    return !(flag.kind === 'literal' && flag.value)
  })
}

/** The fields of `structuredContent` that only a tool's failures have. */
export function failureFieldsOf(tool: ToolFacts): string[] {
  const fieldsIn = (results: Value[]): string[] =>
    results
      .flatMap((result) => optionsOf(get(result, 'structuredContent')))
      .flatMap((data) => entriesOf(data).map(([key]) => key))
  const usual = fieldsIn(successesOf(tool))
  return fieldsIn(tool.results.flatMap(optionsOf)).filter((key) => !usual.includes(key))
}

/** The values that a tool's results have at a path, with unknown ones where we cannot tell. */
export function shapesAt(tool: ToolFacts, path: string[]): Value[] {
  const results = successesOf(tool)
  return valuesAt(results.length > 0 ? results : [UNKNOWN], path)
}

/** Whether a result's text may be a JSON object, which the client takes in place of `structuredContent`. */
export function mayAnswerInJson(tool: ToolFacts): boolean {
  return shapesAt(tool, ['content', '[]', 'text']).some((text) => /^\s*[{…]/.test(sketchOf(text)))
}

/** The values at a path by the tool's `outputSchema`, where it starts at `structuredContent`. */
export function declaredAt({ definition }: ToolFacts, [first, ...path]: string[]): Value[] {
  const schema = first === 'structuredContent' ? get(definition, 'outputSchema') : UNKNOWN
  return valuesAt([fromSchema(schema)], path)
}

export function valuesAt(values: Value[], path: string[]): Value[] {
  return path.reduce(step, values.flatMap(optionsOf))
}

function step(values: Value[], key: string): Value[] {
  return values.flatMap((value) => {
    if (value.kind !== 'array')
      return optionsOf(key === '[]' && !isAbsent(value) ? UNKNOWN : get(value, key))
    const items = key === '[]' || /^\d+$/.test(key) ? itemsOf(value).flatMap(optionsOf) : []
    return items.length > 0 ? items : [UNKNOWN]
  })
}

/** A value with the keys that a JSON Schema names, where it is written as one. */
function fromSchema(schema: Value): Value {
  const properties = get(schema, 'properties')
  const items = get(schema, 'items')
  const type = get(schema, 'type')
  if (type.kind !== 'literal') return UNKNOWN
  if (type.value === 'array') return { kind: 'array', items: [fromSchema(items)], open: false }
  if (type.value === 'number' || type.value === 'integer') return { kind: 'literal', value: 0 }
  if (type.value !== 'object' || properties.kind !== 'object') return UNKNOWN
  const extra = get(schema, 'additionalProperties')
  return {
    kind: 'object',
    properties: new Map([...properties.properties].map(([key, inner]) => [key, fromSchema(inner)])),
    open: properties.open || !(isAbsent(extra) || (extra.kind === 'literal' && !extra.value)),
  }
}

/** `structuredContent.orders[].title` */
export function fieldName(path: string[]): string {
  return path.join('.').replaceAll('.[]', '[]')
}
