// What a measured verdict rests on, as text and as Markdown.
import { oneLine } from '../../actors/base/text.ts'
import { count, figure, shareOf } from '../../machines/base/amounts.ts'
import type { InEnglish } from '../../machines/base/message.ts'
import type { Compared, FinalRun, Verification } from '../../machines/measuring/verification.ts'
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

/** `sides` are what this kind of run calls the base and the result. */
export function holdoutLines(
  verification: InEnglish<Verification> | null,
  sides: [string, string],
): string[] {
  const holdout = verification?.holdout
  if (!holdout?.estimate) return []
  const { base, result } = holdout.estimate
  return [
    `On the hold-out: ${sides[0]} ${figure(base)}, ${sides[1]} ${figure(result)}${changeNote(base, result)}. ${gainLine(holdout)}`,
  ]
}

/** `result` is what this kind of run calls the side that is not the base. */
export function finalRunParagraphs(verification: InEnglish<Verification> | null, result: string): string[][] {
  if (verification === null) return []
  const { gateFailure, holdout } = verification
  const head = ['PAIR', 'BASE', result.toUpperCase()]
  const rowsOf = ({ runs }: InEnglish<Compared>): string[][] => pairRows(runs, (text) => oneLine(text, 120))
  const rows = rowsOf(verification)
  return [
    gateFailure === null ? [] : [oneLine(gateFailure, 600)],
    rows.length === 0 ? [] : [method(verification), table(head, rows)],
    holdout === null ? [] : ['On the hold-out:', table(head, rowsOf(holdout))],
  ]
}

export function finalRunSections(verification: InEnglish<Verification> | null, result: string): string[] {
  if (verification === null) return []
  const { gateFailure, runs, holdout } = verification
  const sections = tableSection('Final runs', ['Pair', 'Base', result], pairRows(runs, escaped))
  return [
    ...(gateFailure === null ? [] : [escaped(gateFailure, 600)]),
    ...(sections.length === 0 ? [] : [...sections, method(verification)]),
    ...tableSection(
      'Final runs on the hold-out',
      ['Pair', 'Base', result],
      pairRows(holdout?.runs ?? [], escaped),
    ),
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
      const where = run.site === undefined ? '' : ` on ${asCell(run.site)}`
      return run.value === null ? `failed${where}: ${asCell(run.problem ?? '')}` : figure(run.value) + where
    }
    return [String(pair), cell('base'), cell('result')]
  })
}
