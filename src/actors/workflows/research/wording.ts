import { figure } from '../../../machines/base/amounts.ts'
import { english, joined, msg, type Message } from '../../../machines/base/message.ts'
import { oneLine, shortened } from '../../base/text.ts'
import type { AttemptRow } from '../../store/attempts.ts'

const subjectChars = 72

export function attemptLine({
  number,
  outcome,
  metric,
  reason,
  hypothesis,
}: Pick<AttemptRow, 'number' | 'outcome' | 'metric' | 'reason' | 'hypothesis'>): Message {
  const idea = oneLine(hypothesis.split('\n')[0] ?? '', 120)
  const isPlain = outcome === 'kept' || english(reason).startsWith('It is no better than')
  const word = { kept: msg`kept`, rejected: msg`rejected`, failed: msg`failed` }[outcome]
  const head =
    metric === null ? msg`Attempt ${number} ${word}` : msg`Attempt ${number} ${word} at ${figure(metric)}`
  return joined(
    [idea === '' ? msg`${head}.` : msg`${head}: ${idea}`, !isPlain && shortened(reason, 300)],
    '\n  ',
  )
}

/** The hypothesis, with a subject line of its own if the first paragraph is no good as one. */
export function commitMessage(hypothesis: string, number: number): string {
  const [first = '', ...rest] = hypothesis.split('\n')
  if (first === '') return `Attempt ${number}`
  if (first.length > subjectChars) return `${oneLine(first, subjectChars)}\n\n${hypothesis}`
  return `${first}\n\n${rest.join('\n').trim()}`
}
