// Parsers for the values of options.
import { InvalidArgumentError } from 'commander'

export function amount(word: string): number {
  const value = Number(word.replace(/^\$/, ''))
  if (value > 0 && Number.isFinite(value)) return value
  throw new InvalidArgumentError('Give a number above zero, such as 2.5.')
}

export function wholeNumber(word: string): number {
  if (/^[1-9]\d{0,14}$/.test(word)) return Number(word)
  throw new InvalidArgumentError('Give a whole number from 1, in digits alone.')
}

export function countFromZero(word: string): number {
  if (/^\d{1,15}$/.test(word)) return Number(word)
  throw new InvalidArgumentError('Give a whole number, in digits alone.')
}

export function signedNumber(word: string): number {
  if (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(word)) return Number(word)
  throw new InvalidArgumentError('Give a number, such as 2.5.')
}

/** For an option that may be given several times. */
export function repeated(word: string, earlier: string[] = []): string[] {
  return [...earlier, word]
}

/** Reads `model` or `model@provider`. */
export function modelChoice(word: string): { model?: string; provider?: string } {
  return { .../^(?<model>.*?)(?:@(?<provider>[^@]+))?$/.exec(word)?.groups }
}
