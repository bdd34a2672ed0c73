// Earlier attempts, as a proposer is told of them.
import { figure } from '../../../../machines/base/amounts.ts'
import { english } from '../../../../machines/base/message.ts'
import { clip, listSome, oneLine } from '../../../base/text.ts'
import type { AttemptRow } from '../../../store/attempts.ts'
import { leftOutLine } from '../wording.ts'

/** Takes the evaluator's arguments and variables out of what it printed. */
type Hide = (text: string) => string

/** How many of the latest attempts are told in full. */
const recentAttempts = 5
/** The share of the room that they must leave for the others. */
const shareForShort = 0.25

/** The latest attempts come first for space, then the kept ones, then the rest. */
export function history(earlier: AttemptRow[], maxChars: number, hide: Hide): string[] {
  if (earlier.length === 0) return []
  const recent = new Set(earlier.slice(-recentAttempts))
  const rank = (attempt: AttemptRow): number => (recent.has(attempt) ? 0 : attempt.outcome === 'kept' ? 1 : 2)
  const told = new Map<number, string>()
  let room = maxChars
  for (const attempt of earlier.toReversed().sort((a, b) => rank(a) - rank(b))) {
    const whole = recent.has(attempt) ? clip(inFull(attempt, hide), maxChars / 2) : undefined
    const line = whole && room - whole.length >= maxChars * shareForShort ? whole : inShort(attempt, hide)
    if (line.length > room) break
    room -= line.length + 1
    told.set(attempt.number, line)
  }
  const leftOut = earlier.length - told.size
  return [
    'Earlier attempts. Do not repeat them:',
    ...earlier.flatMap(({ number }) => told.get(number) ?? []),
    ...(leftOut > 0 ? [`(${leftOut} more are left out)`] : []),
  ]
}

export function inFull(attempt: AttemptRow, hide: Hide): string {
  const { outcome, hypothesis, reason, diffstat, leftOut, parentNumber } = attempt
  const facts = [
    outcome !== 'kept' && `Result: ${oneLine(hide(english(reason)), 3400)}`,
    diffstat !== null && `Changed: ${diffstat}.`,
    leftOut.length > 0 && oneLine(english(leftOutLine(leftOut)), 400),
    Boolean(parentNumber) && `Started from #${parentNumber}.`,
    otherMetricsText(attempt).trim(),
  ]
  return [
    `${head(attempt)}: ${oneLine(hypothesis, Infinity) || '(no message)'}`,
    ...facts.filter(Boolean),
  ].join('\n  ')
}

export function otherMetricsText({ otherMetrics }: Pick<AttemptRow, 'otherMetrics'>): string {
  const values = Object.entries(otherMetrics).map(([name, value]) => `${oneLine(name, 60)} ${figure(value)}`)
  return values.length === 0 ? '' : ` Other metrics: ${listSome(values, 30)}.`
}

function inShort(attempt: AttemptRow, hide: Hide): string {
  const why = attempt.outcome === 'kept' ? '' : ` Result: ${oneLine(hide(english(attempt.reason)), 160)}`
  return `${head(attempt)}: ${oneLine(attempt.hypothesis, 160) || '(no message)'}${why}`
}

function head({ number, outcome, metric, keptByHand }: AttemptRow): string {
  return `- #${number} ${outcome}${keptByHand ? ' by a person' : ''}${metric === null ? '' : ` at ${figure(metric)}`}`
}
