import type { Instruction, Step } from '../session/step.ts'
import { definitionsFor } from './definitions.ts'
import { withoutDuplicates } from './duplicates.ts'
import { readHistory, type Evidence, type History } from './history.ts'
import type { Piece } from './pieces.ts'
import { scored } from './scores.ts'
import { standingIn } from './standing.ts'
import { clipped, fitting, trimmedLines } from './text.ts'
import { outcomeOf, trailOf, type Trail } from './trail.ts'
import { usersWords } from './users-words.ts'

export interface Context {
  /** The task's text. It stays in the context, as `tail` does. */
  task: string
  /** The steps to replace, with the originals of those that earlier compactions replaced. */
  old: readonly Step[]
  tail: readonly Step[]
}

export interface Ranking {
  problem: string
  usersWords: string
  standing: Instruction[]
  trail: Trail
  /** Every old piece but the user's, oldest first. */
  evidence: Evidence[]
  /** The pieces worth keeping, best first. */
  order: Evidence[]
  /** For each piece that reports a problem, the definitions that it names. */
  definitions: Map<Evidence, Evidence[]>
}

export function rank({ task, old, tail }: Context): Ranking {
  const history = readHistory(old, tail)
  const staying = history.evidence.filter(({ entry, role }) => entry.stays || role === 'user')
  const standing = standingIn(old, tail)
  const order = withoutDuplicates(scored(task, history), [
    ...[task, ...standing.map(({ text }) => text)].map((text) => trimmedLines(text.split('\n'))),
    ...staying.map(({ lines }) => lines),
  ])
  return {
    problem: problemOf(task, history),
    usersWords: usersWords(old),
    standing,
    trail: trailOf(history),
    evidence: history.evidence.filter(({ entry, role }) => !entry.stays && role !== 'user'),
    order,
    definitions: definitionsFor(order),
  }
}

/** The open problem and the best candidates, for a remote judge to re-rank. */
export function shortlist({ problem, order }: Ranking, most: number): { problem: string; pieces: Piece[] } {
  return { problem, pieces: order.slice(0, Math.max(0, most)).map(({ piece }) => piece) }
}

const problemChars = 1500

function problemOf(task: string, { entries, latestRuns }: History): string {
  const failing = [...latestRuns.values()].filter(({ test }) => test?.outcome === 'failed')
  const tests = fitting(failing.sort((a, b) => a.age - b.age).map(outcomeOf), problemChars / 3)
  const latest = entries.findLast(({ step }) => step.kind === 'user')?.step.text ?? task
  // A message such as "go on" means nothing by itself, so the task's text follows it as far as there is room.
  const request = latest === task || task === '' ? latest : `${latest} | Earlier: ${task}`
  return [clipped(request, problemChars - tests.join('\n').length - 1), ...tests].join('\n')
}
