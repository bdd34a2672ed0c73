// Bounds on the other numbers that an evaluator prints.
import { figure } from '../base/amounts.ts'
import { msg, type Message } from '../base/message.ts'

/** A number, or a share of the base's value such as "110%". */
export type Amount = number | string
export type Limits = Record<string, { min?: Amount; max?: Amount }>
type Values = Record<string, number>

export function amountOf(amount: Amount, whole: number): number {
  return typeof amount === 'number'
    ? amount
    : Number(((whole * Number.parseFloat(amount)) / 100).toPrecision(12))
}

export interface Bound {
  name: string
  side: 'min' | 'max'
  value: number
}

/** A share has no bound until the base has a value. */
export function boundsOf(limits: Limits, base: Values): Bound[] {
  return Object.entries(limits).flatMap(([name, limit]) =>
    (['min', 'max'] as const).flatMap((side) => {
      const value = limit[side] === undefined ? NaN : boundAt(limit[side], base[name] ?? NaN)
      return Number.isNaN(value) ? [] : { name, side, value }
    }),
  )
}

/** More than 100% is above the base and less is below it, also when the base is negative. */
function boundAt(amount: Amount, base: number): number {
  if (typeof amount === 'number' || base >= 0) return amountOf(amount, base)
  return Number((2 * base - amountOf(amount, base)).toPrecision(12))
}

/** Names the first bound that the values are outside of. */
export function breachOf(bounds: Bound[], values: Values): Message | null {
  for (const { name, side, value: bound } of bounds) {
    const value = values[name]
    if (value === undefined) continue
    if (side === 'max' && value > bound)
      return msg`${name} is ${figure(value)}, above its limit of ${figure(bound)}.`
    if (side === 'min' && value < bound)
      return msg`${name} is ${figure(value)}, below its limit of ${figure(bound)}.`
  }
  return null
}
