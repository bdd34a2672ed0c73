import { figure } from '../../../machines/base/amounts.ts'
import { english, joined, msg, type Message } from '../../../machines/base/message.ts'
import { oneLine, shortened, someOf } from '../../base/text.ts'
import type { AttemptRow } from '../../store/attempts.ts'

const subjectChars = 72

export function attemptLine({
  number,
  outcome,
  metric,
  reason,
  hypothesis,
  keptByHand,
}: Pick<AttemptRow, 'number' | 'outcome' | 'metric' | 'reason' | 'hypothesis'> & {
  keptByHand?: boolean
}): Message {
  const idea = oneLine(hypothesis.split('\n')[0] ?? '', 120)
  const isPlain = (outcome === 'kept' && !keptByHand) || english(reason).startsWith('It is no better than')
  const word = {
    kept: keptByHand ? msg`kept by hand` : msg`kept`,
    rejected: msg`rejected`,
    failed: msg`failed`,
  }[outcome]
  const head =
    metric === null ? msg`Attempt ${number} ${word}` : msg`Attempt ${number} ${word} at ${figure(metric)}`
  return joined(
    [idea === '' ? msg`${head}.` : msg`${head}: ${idea}`, !isPlain && shortened(reason, 300)],
    '\n  ',
  )
}

export function leftOutLine(leftOut: readonly (Message | string)[]): Message {
  return msg`Left out: ${someOf(leftOut)}.`
}

/** The hypothesis, with a subject line of its own if the first paragraph is no good as one. */
export function commitMessage(hypothesis: string, number: number): string {
  const [first = '', ...rest] = hypothesis.split('\n')
  if (first === '') return `Attempt ${number}`
  if (first.length > subjectChars) return `${oneLine(first, subjectChars)}\n\n${hypothesis}`
  return `${first}\n\n${rest.join('\n').trim()}`
}
