// Reads the answers to Jev's three types of question: `noul` (yes or no), `choice` and `score`.
import type { Inquiry } from './jev-client.ts'
import { JevFailure, type JevQuestion, type JevReply } from './jev-http.ts'

export type AskJev = (inquiry: Inquiry) => Promise<JevReply['answers']>
type Answer = JevReply['answers'][string] | undefined

const leastConfidence = 0.4

export function noul(instructions: string, yes: string, no: string): JevQuestion {
  return { type: 'noul', instructions, criteria: { true: yes, false: no } }
}

export function chanceOf(answer: Answer): number {
  if (answer?.type !== 'noul') throw new JevFailure('malformed-reply', 'request')
  return answer.noul
}

/** Servers define confidence differently, so it is computed here from the probabilities. */
export function choiceOf<Option extends string>(
  answer: Answer,
  options: readonly Option[],
): { choice: Option; chance: number } {
  const chances = chancesOf(answer, options)
  const chance = Math.max(...chances)
  const choice = options[chances.indexOf(chance)]
  const even = 1 / options.length
  if (choice === undefined || (chance - even) / (1 - even) < leastConfidence)
    throw new JevFailure('unsure', 'request')
  return { choice, chance }
}

/** The expected value of a `score` answer, given a value for each of its levels. */
export function meanOf(answer: Answer, values: readonly number[]): number {
  const chances = chancesOf(answer, Object.keys(values))
  return values.reduce((sum, value, level) => sum + value * (chances[level] ?? 0), 0)
}

export function percent(chance: number): string {
  return `${Math.round(chance * 100)}%`
}

function chancesOf(answer: Answer, options: readonly string[]): number[] {
  const given = options.map((option) => (answer?.type === 'noul' ? 0 : (answer?.probabilities[option] ?? 0)))
  const total = given.reduce((sum, chance) => sum + chance, 0)
  if (total < 0.5) throw new JevFailure('malformed-reply', 'request')
  return given.map((chance) => chance / total)
}
