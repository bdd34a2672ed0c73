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
const fieldEnd = /^\s*(?:$|[,;|()[\]±"']|\.$)/
const durationPart = /(\d+(?:\.\d+)?) ?(h|min|m|sec|s|ms|[uµ]s|ns)(?!\p{L}) ?/guy

/** Reads the start of the text. Undefined if that is no finite number. */
export function leadingQuantity(given: string): Quantity | 'ambiguous' | undefined {
  const text = given.normalize('NFKC').replaceAll('−', '-').replaceAll('μ', 'µ').trimStart()
  const duration = compoundDuration(text)
  if (duration !== undefined) return duration
  const [number] = digits.exec(text) ?? []
  if (number === undefined) return undefined
  if (!plain.test(number) && !grouped.test(number)) return 'ambiguous'

  const after = text.slice(number.length)
  const [letter = '', prefix = ''] = multiplier.exec(after) ?? []
  const bare = Number(number.replaceAll(/[,_]/g, ''))
  const value = letter === '' ? bare : Number((bare * (multipliers[prefix] ?? 1)).toPrecision(12))
  const unit = leadingUnit(after.slice(letter.length).replace(spread, ''))
  return Number.isFinite(value) && unit !== undefined ? { value, ...unit } : undefined
}

/** An unknown word counts if it ends its field, so that "5 fortnights" is never compared with "5 days". */
function leadingUnit(text: string): Omit<Quantity, 'value'> | undefined {
  const [whole = '', gap, unit] = word.exec(text) ?? []
  const rest = text.slice(whole.length)
  if (unit === undefined) return { unit: null, rest }
  // As in 0x10, or a commit's id.
  if (/^\w/.test(rest)) return gap === '' ? undefined : { unit: null, rest: text }
  const isNextName = gap !== '' && /^\s*[:=]/.test(rest)
  const isUnit = isKnownUnit(unit) || gap === '' || unit.includes('/') || fieldEnd.test(rest)
  return isUnit && !isNextName ? { unit, rest } : { unit: null, rest: text }
}

/** Such as 1m3.2s. */
function compoundDuration(text: string): Quantity | undefined {
  const parts = [...text.matchAll(durationPart)].map(([whole, amount, unit = '']) => ({
    length: whole.length,
    amount: Number(amount),
    seconds: converted(1, unit === 'm' ? 'min' : unit, 's') ?? NaN,
  }))
  const continues = ({ amount, seconds }: (typeof parts)[number], index: number): boolean =>
    Number.isInteger(amount) && seconds > (parts[index + 1]?.seconds ?? Infinity)
  if (parts.length < 2 || !parts.slice(0, -1).every(continues)) return undefined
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
