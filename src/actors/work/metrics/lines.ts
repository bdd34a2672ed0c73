// The values in lines of text, such as `loss: 0.5`, `loss=0.5` and `took 248.1 ms`.
import type { Found } from './found.ts'
import { leadingQuantity } from './quantity.ts'
import { converted, isKnownUnit } from './units.ts'

/** A longer line is data, and no report. */
const longestLine = 2000
const nameStart = String.raw`(?<![\p{L}\p{N}_./-])`
const separator = String.raw`["']?\s*[:=：]\s*["']?`
const startsValue = String.raw`(?=[-+−]?(?:\.?\d|∞|(?:[nN][aA][nN]|[iI](?:nf|NF)(?:inity)?|None|null|undefined|[nN]/[aA])\b))`
const anyPair = new RegExp(
  String.raw`${nameStart}([\p{L}_][\p{L}\p{N}_./@-]*)(?:${separator}|(\s+))${startsValue}`,
  'gu',
)
const anyNumber = new RegExp(
  String.raw`(?<![\p{L}\p{N}_.,:/-])(?<!(?:±|\+/?-) *)(?!(?<=\d )\d{3}\b)[-+]?\.?\d`,
  'gu',
)
const literally = (text: string): string => text.replaceAll(/[$()*+./?[\\\]^{|}]/g, '\\$&')

/** Each value that follows the name. `METRIC name=value` comes first, then `name: value`, then `name value`. */
export function afterName(name: string, line: string): (Found & { rank: number })[] {
  if (!line.includes(name) || line.length > longestLine) return []
  const pair = new RegExp(
    String.raw`${nameStart}${literally(name)}(?:${separator}|(\s+)${startsValue})`,
    'gu',
  )
  return [...line.matchAll(pair)].flatMap(({ 0: whole, 1: gap, index }) => {
    const before = line.slice(0, index)
    // In "5 ms 3 runs", ms is the unit of 5.
    if (gap !== undefined && isKnownUnit(name) && /\d\s*$/.test(before)) return []
    const isMarked = /^METRIC\s+$/.test(before)
    const label = isMarked ? '' : labelIn(before)
    const quantity = leadingQuantity(line.slice(index + whole.length))
    const [form, rank] = isMarked ? (['marked', 0] as const) : (['plain', gap === undefined ? 1 : 2] as const)
    return [{ label, isExact: label === '', quantity, line, form, rank }]
  })
}

/** Each value that can be put in the unit, for a metric that is named by its unit. */
export function inUnit(unit: string, line: string): Found[] {
  if (line.length > longestLine) return []
  const found = [...line.matchAll(anyNumber)].flatMap(({ index }) => {
    const text = line.slice(index)
    const quantity = leadingQuantity(text)
    const readable = quantity === 'ambiguous' ? leadingQuantity(text.replace(/^[^\p{L}%]+/u, '1')) : quantity
    if (typeof readable !== 'object' || converted(1, readable.unit ?? '', unit) === undefined) return []
    return [{ quantity, index, end: line.length - readable.rest.length }]
  })
  // The parts of "1 min 5 s" are one value.
  const whole = found.filter(({ index }, at) => index >= (found[at - 1]?.end ?? 0))
  return whole.map(({ quantity, index }, at) => {
    const label = `${/^\p{L}\S*/u.exec(line)?.[0] ?? ''} ${labelIn(line.slice(0, index))} ${at}`
    return { label, isExact: false, quantity, line, form: 'unit' }
  })
}

/** Every number that has a name. After a bare word, only a number with a unit counts. */
export function namedNumbers(line: string): Found[] {
  if (line.length > longestLine) return []
  return [...line.matchAll(anyPair)].flatMap(({ 0: whole, 1: label = '', 2: gap, index }) => {
    const quantity = leadingQuantity(line.slice(index + whole.length))
    const hasUnit = typeof quantity === 'object' && isKnownUnit(quantity.unit ?? '')
    return gap === undefined || (hasUnit && !isKnownUnit(label))
      ? [{ label, isExact: true, quantity, line, form: 'plain' }]
      : []
  })
}

const logPrefix =
  /\b(INFO|DEBUG|WARN(ING)?|Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b|\d+([-/:]\d+){2}\S*/g
const counter = /\b(\w*step|epoch|ep|iter(ation)?|it|batch|update|episode|generation|round)s?\b|%/i
const fieldBreak = /(?<![\p{L}\d_])\d[\d.,:]*(?: ?[nµμum]?s\b|\p{L}*)|[,;|]/u

/**
 * What a line is about: the words that open it, and those just before a name. They stay the same from one step of
 * a training log to the next, and differ between two benchmarks. So does a size, as in "size 100".
 */
function labelIn(before: string): string {
  const text = before.replaceAll(logPrefix, ' ')
  const [first = '', ...others] = text.split(fieldBreak)
  const wordsOf = (field = ''): string[] => field.match(/\p{L}[\p{L}\d_]*/gu) ?? []
  const isSized = wordsOf(first).length > 0 && !/:\s*$/.test(first) && !counter.test(text)
  const size = isSized ? (/^\d+(?![\d.]| ?\p{L}?s\b)/u.exec(text.slice(first.length)) ?? []) : []
  return [...wordsOf(first), ...size, ...wordsOf(others.at(-1))].join(' ')
}
