// A number with its unit, as a benchmark prints it.
import { converted, isKnownUnit, multipliers } from './units.ts'

export interface Quantity {
  value: number
  unit: string | null
  /** The text that follows it. */
  rest: string
}

/** Digits with whatever may join them, so that the whole of `1,5`, `1 234` or `12/30` is judged. */
const digits = /^[-+]?(?:\d{1,3}(?: \d{3})+(?![\d:])|\.?\d)(?:\d|[.,_:/'’–-]\d)*\.?(?:e[-+]?\d+)?/i
const plain = /^[-+]?(?:\d+(?:_\d{3})*\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i
/** One comma alone may be a decimal comma. */
const grouped = /^[-+]?[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,}\.?)$/
const multiplier = /^ ?([kKMG])(?![\p{L}\d])/u
const spread = /^ *(?:±|\+\/?-) *[\d.]+(?= ?\p{L})/u
const word = /^( *)(%|\p{L}*\/\p{L}+|\p{L}+)/u
const linkingWord = /^(on|in|at|for|with|of|after|over|and|from|to|vs|is|was|total)$/
/** Benchmark.js and Rust's test harness group digits with commas in every locale. */
const knownGrouping = /^[1-9]\d{0,2},\d{3} (ns\/iter|ops\/sec ±)/
const timesTen = /^(?: x| ?[×*·]) ?10/
const durationPart = /(\d+(?:\.\d+)?) ?(\p{L}+)(?:,? (?:and )?)?/guy

/** Reads the start of the text. Undefined if that is no finite number. */
export function leadingQuantity(given: string): Quantity | 'ambiguous' | undefined {
  const text = given.normalize('NFKC').replaceAll('−', '-').replaceAll('μ', 'µ').trimStart()
  const duration = compoundDuration(text)
  if (duration !== undefined) return duration
  const [number] = digits.exec(text) ?? []
  if (number === undefined) return undefined
  const after = text.slice(number.length)
  if (!(plain.test(number) || grouped.test(number) || knownGrouping.test(text)) || timesTen.test(after))
    return 'ambiguous'

  const [letter = '', prefix = ''] = multiplier.exec(after) ?? []
  const bare = Number(number.replaceAll(/[,_]/g, ''))
  const value = letter === '' ? bare : Number((bare * (multipliers[prefix] ?? 1)).toPrecision(12))
  const unit = leadingUnit(after.slice(letter.length).replace(spread, ''))
  return Number.isFinite(value) && unit !== undefined ? { value, ...unit } : undefined
}

/** An unknown word counts too, so that "1.2 million" is never compared with "900 thousand". */
function leadingUnit(text: string): Omit<Quantity, 'value'> | undefined {
  const [whole = '', gap, unit] = word.exec(text) ?? []
  const rest = text.slice(whole.length)
  if (unit === undefined) return { unit: null, rest }
  // As in 0x10, or a commit's id.
  if (/^\w/.test(rest)) return gap === '' ? undefined : { unit: null, rest: text }
  const isNextName = gap !== '' && /^\s*[:=]/.test(rest)
  const isUnit =
    isKnownUnit(unit) ||
    gap === '' ||
    unit.includes('/') ||
    !(linkingWord.test(unit) || /^\s+[-+.]?\d/.test(rest))
  return isUnit && !isNextName ? { unit, rest } : { unit: null, rest: text }
}

/** Such as 1m3.2s. */
function compoundDuration(text: string): Quantity | undefined {
  const all = [...text.matchAll(durationPart)].map(([whole, amount, unit = '']) => ({
    length: whole.length,
    amount: Number(amount),
    seconds: converted(1, unit === 'm' ? 'min' : unit, 's') ?? NaN,
  }))
  const end = all.findIndex(
    ({ amount, seconds }, at) => !Number.isInteger(amount) || !(seconds > (all[at + 1]?.seconds ?? NaN)),
  )
  const parts = all.slice(0, end + 1)
  if (parts.length < 2) return undefined
  const total = parts.reduce((sum, { amount, seconds }) => sum + amount * seconds, 0)
  const length = parts.reduce((sum, part) => sum + part.length, 0)
  return { value: Number(total.toPrecision(12)), unit: 's', rest: text.slice(length) }
}

/** For text that must hold nothing but a number, a known unit and a spread. */
export function wholeQuantity(text: string): Quantity | 'ambiguous' | undefined {
  const quantity = leadingQuantity(text)
  if (typeof quantity !== 'object') return quantity
  const { unit, rest } = quantity
  return /^\s*(?:$|\(?(?:±|\+\/?-))/.test(rest) && (unit === null || isKnownUnit(unit)) ? quantity : undefined
}
