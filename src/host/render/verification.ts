// What a measured verdict rests on, as text and as Markdown.
import { oneLine } from '../../actors/base/text.ts'
import { count, figure, shareOf } from '../../machines/base/amounts.ts'
import type { InEnglish } from '../../machines/base/message.ts'
import type { FinalRun, Verification } from '../../machines/measuring/verification.ts'
import { table } from './format.ts'
import { escaped, tableSection } from './markdown.ts'

/** Such as " (12% lower)". */
export function changeNote(base: number, result: number): string {
  if (base === 0 || result === base) return ''
  return ` (${shareOf(Math.abs(result - base), base)} ${result < base ? 'lower' : 'higher'})`
}

interface Gain {
  pairs: number
  noisy: boolean
  estimate: Record<'gain' | 'low' | 'high', number> | null
}

export function gainLine({ pairs, estimate, noisy }: Gain): string | null {
  if (estimate === null) return null
  const { gain, low, high } = estimate
  const certainty = noisy
    ? `with a 95% interval of ${figure(low)} to ${figure(high)}`
    : 'the same in every pair'
  return `In ${count(pairs, 'fresh pair')} of measurements the gain is ${figure(gain)}, ${certainty}.`
}

/** `result` is what this kind of run calls the side that is not the base. */
export function finalRunParagraphs(verification: InEnglish<Verification> | null, result: string): string[][] {
  if (verification === null) return []
  const { gateFailure, runs } = verification
  const head = ['PAIR', 'BASE', result.toUpperCase()]
  const rows = pairRows(runs, (text) => oneLine(text, 120))
  return [
    gateFailure === null ? [] : [oneLine(gateFailure, 600)],
    rows.length === 0 ? [] : [method(verification), table(head, rows)],
  ]
}

export function finalRunSections(verification: InEnglish<Verification> | null, result: string): string[] {
  if (verification === null) return []
  const { gateFailure, runs } = verification
  const sections = tableSection('Final runs', ['Pair', 'Base', result], pairRows(runs, escaped))
  return [
    ...(gateFailure === null ? [] : [escaped(gateFailure, 600)]),
    ...(sections.length === 0 ? [] : [...sections, method(verification)]),
  ]
}

function method({ isCold, runs }: InEnglish<Verification>): string {
  return [
    'The verdict rests on these runs alone, taken back to back in fresh checkouts.',
    isCold && 'Every run began with empty caches.',
    runs[0]?.pair === 0 && 'Pair 0 filled the empty caches, and is not in the estimate.',
  ]
    .filter(Boolean)
    .join(' ')
}

function pairRows(runs: InEnglish<FinalRun>[], asCell: (text: string) => string): string[][] {
  return [...Map.groupBy(runs, ({ pair }) => pair)].map(([pair, both]) => {
    const cell = (side: InEnglish<FinalRun>['side']): string => {
      const run = both.find((one) => one.side === side)
      if (run === undefined) return '-'
      return run.value === null ? `failed: ${asCell(run.problem ?? '')}` : figure(run.value)
    }
    return [String(pair), cell('base'), cell('result')]
  })
}
