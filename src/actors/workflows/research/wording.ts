import { figure } from '../../../machines/base/amounts.ts'
import { oneLine } from '../../base/text.ts'
import type { AttemptRow } from '../../store/attempts.ts'

const subjectChars = 72

export function attemptLine({
  number,
  outcome,
  metric,
  reason,
  hypothesis,
}: Pick<AttemptRow, 'number' | 'outcome' | 'metric' | 'reason' | 'hypothesis'>): string {
  const idea = oneLine(hypothesis.split('\n')[0] ?? '', 120)
  const isPlain = outcome === 'kept' || reason.startsWith('It is no better than')
  const head = `Attempt ${number} ${outcome}${metric === null ? '' : ` at ${figure(metric)}`}`
  return `${head}${idea === '' ? '.' : `: ${idea}`}${isPlain ? '' : `\n  ${oneLine(reason, 300)}`}`
}

/** The hypothesis, with a subject line of its own if the first paragraph is no good as one. */
export function commitMessage(hypothesis: string, number: number): string {
  const [first = '', ...rest] = hypothesis.split('\n')
  if (first === '') return `Attempt ${number}`
  if (first.length > subjectChars) return `${oneLine(first, subjectChars)}\n\n${hypothesis}`
  return `${first}\n\n${rest.join('\n').trim()}`
}
