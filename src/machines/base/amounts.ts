// Amounts as people read them.
import { msg, type Message } from './message.ts'

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en-US')} ${noun}${amount === 1 ? '' : 's'}`
}

const nouns = {
  attempt: (amount: string) => (amount === '1' ? msg`1 attempt` : msg`${amount} attempts`),
  check: (amount: string) => (amount === '1' ? msg`1 check` : msg`${amount} checks`),
  claim: (amount: string) => (amount === '1' ? msg`1 claim` : msg`${amount} claims`),
  file: (amount: string) => (amount === '1' ? msg`1 file` : msg`${amount} files`),
  'final run': (amount: string) => (amount === '1' ? msg`1 final run` : msg`${amount} final runs`),
  pair: (amount: string) => (amount === '1' ? msg`1 pair` : msg`${amount} pairs`),
  piece: (amount: string) => (amount === '1' ? msg`1 piece` : msg`${amount} pieces`),
  request: (amount: string) => (amount === '1' ? msg`1 request` : msg`${amount} requests`),
  test: (amount: string) => (amount === '1' ? msg`1 test` : msg`${amount} tests`),
  'test package': (amount: string) => (amount === '1' ? msg`1 test package` : msg`${amount} test packages`),
  'test set': (amount: string) => (amount === '1' ? msg`1 test set` : msg`${amount} test sets`),
  token: (amount: string) => (amount === '1' ? msg`1 token` : msg`${amount} tokens`),
}

/** `count` as a message. */
export function counted(amount: number, noun: keyof typeof nouns): Message {
  return nouns[noun](amount.toLocaleString('en-US'))
}

export function duration(ms: number): string {
  const rounded = (amount: number): number => Math.round(amount * 10) / 10
  if (ms < 1000) return `${Math.round(ms)} ms`
  if (ms < 120_000) return `${rounded(ms / 1000)} s`
  return ms < 7_200_000 ? `${rounded(ms / 60_000)} min` : `${rounded(ms / 3_600_000)} h`
}

/** No cost is rounded to nothing. */
export function dollars(amount: number): string {
  const decimals =
    amount <= 0 || amount >= 0.1 ? 2 : amount >= 0.0001 ? 4 : 1 - Math.floor(Math.log10(amount))
  return `$${amount.toFixed(Math.min(decimals, 12))}`
}

/** Six significant digits, or as many more as keep a fraction from reading as a whole number. */
export function figure(value: number): string {
  if (Number.isInteger(value)) return String(value)
  const rounded = [6, 7, 8, 9, 10, 11, 12].map((digits) => Number(value.toPrecision(digits)))
  return String(rounded.find((one) => !Number.isInteger(one)) ?? rounded.at(-1))
}

export function shareOf(part: number, whole: number): string {
  return `${Number(((100 * part) / Math.abs(whole)).toPrecision(3))}%`
}

/** A metric's name with its unit, unless the name says that already. */
export function metricTitle({ metricName, unit }: { metricName: string; unit: string | null }): string {
  return unit === null || unit === metricName ? metricName : `${metricName} (${unit})`
}
