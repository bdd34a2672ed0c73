// A value that was found in an evaluator's output, and how one is chosen among several.
import { msg, type Message } from '../../../machines/base/message.ts'
import type { Printing, Reading } from '../../../machines/measuring/metric.ts'
import { clip } from '../../base/text.ts'
import type { Quantity } from './quantity.ts'

export interface Found {
  /** Tells apart two things that were measured, such as two benchmarks' means. */
  label: string
  /** Nothing stands before its name. Such a value is preferred, unless a line about something else follows it. */
  isExact: boolean
  quantity: Quantity | 'ambiguous' | undefined
  /** Where it stands, for a message. */
  line: string
  form: Printing['form']
}

const shownLineChars = 300
const mostOthers = 30
const mostListed = 20

export function shown(text: string): string {
  return clip(text.trim(), shownLineChars)
}

/** The last value wins even if it is no number, so a loss that diverges to NaN is not scored by an earlier one. */
export function choose(name: string, all: Found[]): Found | { problem: Message } | undefined {
  const exact = all.filter(({ isExact }) => isExact)
  const last = all.at(-1)
  const byLabel = new Map(
    (exact.length > 0 && (last?.isExact || last?.form === 'json') ? exact : all).map((one) => [
      one.label,
      one,
    ]),
  )
  const choices = [...byLabel.values()]
  if (choices.length < 2) return choices[0]
  const lines = choices.slice(0, mostListed).map(({ line }) => `  ${shown(line)}`)
  return {
    problem: msg`The output has ${name} for ${choices.length} different things:\n${lines.join('\n')}\nName one of them more fully, or give a pattern for the metric.`,
  }
}

export function readingOf(name: string, { quantity, line }: Found, others: Found[]): Reading {
  if (quantity === 'ambiguous')
    return {
      problem: msg`The value of ${name} could be read in more than one way: ${shown(line)}\nPrint it with a decimal point, and no other separator.`,
    }
  if (quantity === undefined)
    return { problem: msg`The value of ${name} is no finite number: ${shown(line)}` }
  const numbers = latestNumbers(others).filter(({ label }) => label !== name)
  return {
    metric: quantity.value,
    unit: quantity.unit,
    // With the unit in its name, a number is never set beside one of another unit.
    others: Object.fromEntries(
      numbers
        .slice(-mostOthers)
        .map(({ label, value, unit }) => [unit ? `${label} (${unit})` : label, value]),
    ),
  }
}

/** Completes a message that says what was not found. `output` is shown if no number in it has a name. */
export function numbersSeen(all: Found[], output = ''): Message {
  const lines = latestNumbers(all)
    .slice(-mostListed)
    .map(({ label, value, unit }) => `  ${shown(label)}: ${value} ${unit ?? ''}`.trimEnd())
  if (lines.length > 0) return msg`It has these numbers:\n${lines.join('\n')}`
  const unnamed = output
    .split(/[\r\n]/)
    .filter((line) => /\d/.test(line))
    .slice(-mostListed)
    .map((line) => `  ${shown(line)}`)
  return unnamed.length === 0
    ? msg`It has no number.`
    : msg`It has numbers in these lines, from which a pattern for the metric can pick one:\n${unnamed.join('\n')}`
}

function latestNumbers(all: Found[]): (Quantity & { label: string })[] {
  return [...new Map(all.map(({ label, quantity }) => [label, quantity]))].flatMap(([label, quantity]) =>
    typeof quantity === 'object' ? [{ label, ...quantity }] : [],
  )
}
