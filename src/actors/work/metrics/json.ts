// The values in the JSON that an evaluator prints or writes.
import JSON5 from 'json5'
import type { Found } from './found.ts'
import { wholeQuantity } from './quantity.ts'

export interface JsonValue extends Omit<Found, 'isExact'> {
  /** Its keys and indexes, with dots between. Its label has an element's name in place of each index. */
  path: string
  /** It is a number in quotes, with no unit. */
  isQuoted: boolean
}

export interface Part {
  text: string
  /** Undefined for a line that is not JSON. */
  json: object | undefined
}

const deepest = 12
/** A longer list of bare numbers holds samples, and no result. */
const longestList = 10

/** JSON5 also reads NaN and Infinity, as Python writes them, but is too slow for a large report. */
export function parseJson(text: string): object | undefined {
  if (!/^[{[]/.test(text.trimStart())) return undefined
  for (const parser of [JSON, JSON5]) {
    try {
      return parser.parse(text.trim()) as object
    } catch {
      // The next parser may read it.
    }
  }
  return undefined
}

/** Splits output into lines, except that a JSON document which is indented over several stays whole. */
export function partsOf(output: string): Part[] {
  const parts: Part[] = []
  let open: { at: number; indent: number } | undefined
  for (const text of output.split(/\r\n?|\n/)) {
    const [line, indent] = [text.trim(), text.length - text.trimStart().length]
    if (line === '') continue
    parts.push({ text: line, json: /[}\]]$/.test(line) ? parseJson(line) : undefined })
    if (/^[{[]{1,3}$/.test(line) && (open === undefined || indent <= open.indent))
      open = { at: parts.length - 1, indent }
    else if (open !== undefined && indent <= open.indent && /^[}\]]{1,3}$/.test(line)) {
      const whole = parts.slice(open.at).map((part) => part.text)
      const json = parseJson(whole.join('\n'))
      if (json !== undefined) parts.splice(open.at, Infinity, { text: whole.join(' '), json })
      open = undefined
    }
  }
  return parts
}

export function valuesIn(
  json: object,
  path: string[] = [],
  names = [nameOf(json) ?? []].flat(),
): JsonValue[] {
  const entries = Object.entries(json as Record<string, unknown>)
  const isList = Array.isArray(json)
  return entries.flatMap(([key, value]): JsonValue[] => {
    const named = [...names, (isList && nameOf(value)) || key]
    if (typeof value === 'object' && value !== null)
      return path.length < deepest ? valuesIn(value, [...path, key], named) : []
    if (isList && entries.length > longestList) return []
    const label = named.join('.')
    const quantity = quantityOf(value, unitBeside(key, json))
    const isQuoted = typeof value === 'string' && typeof quantity === 'object' && quantity.unit === null
    return [
      {
        path: [...path, key].join('.'),
        label,
        quantity,
        isQuoted,
        line: `${label}: ${String(value)}`,
        form: 'json',
      },
    ]
  })
}

/** A name is a whole path, or the end of one. It may be written as for jq. */
export function named(name: string, values: JsonValue[]): Found[] {
  const dotted = name.replace(/^\$(?=[.[])/, '').replaceAll(/\[(\d+)\]/g, '.$1')
  const spellings = [name, dotted.replace(/^\./, '')]
  return values.flatMap(({ path, label, ...value }) =>
    spellings.some((one) => [path, label].some((whole) => `.${whole}`.endsWith(`.${one}`)))
      ? [{ ...value, label: label === name ? '' : `${path} ${label}`, isExact: spellings.includes(path) }]
      : [],
  )
}

function nameOf(value: unknown): string | undefined {
  const fields: Partial<Record<string, unknown>> = typeof value === 'object' ? { ...value } : {}
  return ['name', 'bench', 'benchmark', 'case', 'test']
    .map((key) => fields[key])
    .find((one) => typeof one === 'string')
}

/** A field `unit` describes a field `value`, or its object's only number. */
function unitBeside(key: string, json: object): string | null {
  if (!('unit' in json) || typeof json.unit !== 'string') return null
  const numbers = Object.values(json).filter((value) => typeof value === 'number')
  return key === 'value' || numbers.length === 1 ? json.unit : null
}

function quantityOf(value: unknown, unit: string | null): Found['quantity'] {
  if (typeof value === 'string') return wholeQuantity(value)
  return typeof value === 'number' && Number.isFinite(value) ? { value, unit, rest: '' } : undefined
}
