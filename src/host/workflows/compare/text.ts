import { oneLine } from '../../../actors/base/text.ts'
import type { RunReport } from '../../../actors/runs/catalog.ts'
import type { CompareDetails, SideReport } from '../../../actors/workflows/compare/details.ts'
import { count, figure, shareOf } from '../../../machines/base/amounts.ts'
import { table } from '../../render/format.ts'
import { escaped, tableSection } from '../../render/markdown.ts'
import type { RunText } from '../contract.ts'

const verdictWords = { improved: 'improved', worse: 'worse', noGainShown: 'no gain was shown' }
const pairsHead = ['Pair', 'Base', 'Candidate']

export function compareText(run: RunReport<CompareDetails>, length: 'brief' | 'full'): RunText {
  const { verdict, comparison, reason } = run
  const rows = pairRows(run)
  const head = pairsHead.map((name) => name.toUpperCase())
  return {
    conclusion: comparison === null || comparison.reason === reason ? [] : [comparison.reason],
    facts: [
      ...sideLines(run),
      ...evidenceLines(run),
      ...(verdict === null ? [] : [`Verdict: ${verdictWords[verdict]}.`]),
    ],
    body: length === 'full' && rows.length > 0 ? [[table(head, rows)]] : [],
    nextSteps: [],
  }
}

export function compareSections(run: RunReport<CompareDetails>): string[] {
  return [
    ...(run.verdict === null ? [] : [`**Verdict: ${verdictWords[run.verdict]}.**`]),
    ...[...evidenceLines(run), ...sideLines(run), ...run.notes].map((line) => escaped(line)),
    ...tableSection('Measurements', pairsHead, pairRows(run)),
  ]
}

function sideLines({ sides }: CompareDetails): string[] {
  const named = ({ revision, commit }: SideReport): string =>
    `${oneLine(revision ?? 'the working tree', 100)} (${commit.slice(0, 12)})`
  return [`Base: ${named(sides.base)}`, `Candidate: ${named(sides.candidate)}`]
}

function evidenceLines({ metricName, comparison, noisy, sides, maxPairs }: CompareDetails): string[] {
  if (!comparison?.estimate) return [`Pairs measured: ${sides.base.values.length} of at most ${maxPairs}`]
  const { base, candidate, gain, low, high } = comparison.estimate
  const share =
    base === 0 || candidate === base
      ? ''
      : ` (${shareOf(Math.abs(candidate - base), base)} ${candidate < base ? 'lower' : 'higher'})`
  const certainty = noisy
    ? `with a 95% interval of ${figure(low)} to ${figure(high)}`
    : 'the same in every pair'
  return [
    `${metricName}: base ${figure(base)}, candidate ${figure(candidate)}${share}`,
    `In ${count(comparison.pairs, 'pair')} of measurements the gain is ${figure(gain)}, ${certainty}.`,
  ]
}

function pairRows({ sides: { base, candidate } }: CompareDetails): string[][] {
  return base.values.map((value, index) => [
    String(index + 1),
    figure(value),
    figure(candidate.values[index] ?? NaN),
  ])
}
