import { oneLine } from '../../../actors/base/text.ts'
import type { ResearchDetails } from '../../../actors/workflows/research/details.ts'
import type { InEnglish } from '../../../machines/base/message.ts'

type Cell = string | number | null | undefined

export function attemptsTsv({ attempts }: InEnglish<ResearchDetails>): string {
  const others = [...new Set(attempts.flatMap(({ otherMetrics }) => Object.keys(otherMetrics)))]
  const rows = attempts.map(
    ({
      number,
      outcome,
      metric,
      gain,
      model,
      commit,
      hypothesis,
      reason,
      otherMetrics,
      parent,
      keptByHand,
    }): Cell[] => {
      const values = new Map(Object.entries(otherMetrics))
      return [
        number,
        outcome,
        metric,
        gain,
        model,
        commit,
        hypothesis,
        reason,
        ...others.map((name) => values.get(name)),
        parent,
        String(keptByHand),
      ]
    },
  )
  const head = [
    'number',
    'outcome',
    'metric',
    'gain',
    'model',
    'commit',
    'hypothesis',
    'reason',
    ...others.map((name) => `other.${name}`),
    'parent',
    'keptByHand',
  ]
  return [head, ...rows].map((row) => row.map(cellText).join('\t')).join('\n')
}

/** A spreadsheet would run text that opens like a formula, and read on past the row's end after an opening quote. */
function cellText(cell: Cell): string {
  return typeof cell === 'string'
    ? oneLine(cell, Infinity).replace(/^(?=[=+\-@"＝＋－＠])/, "'")
    : String(cell ?? '')
}
