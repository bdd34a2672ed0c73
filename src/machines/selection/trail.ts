// The trail: a short summary of the replaced steps, with the files changed, the tests run and the agent's
// decisions and conclusions.
import type { Entry, History } from './history.ts'
import { shortPath } from './pieces.ts'
import { decisionsIn, lastFindingIn } from './statements.ts'
import { clipped, fitting, sizeOf } from './text.ts'

/** Each list has its newest line first, or its firmest decision, and is cut from its end. */
export interface Trail {
  decisions: string[]
  files: string[]
  tests: string[]
  conclusions: string[]
}

const lineChars = 240
const decisionChars = 400
/** The most that decisions may take of the trail. */
const decisionShare = 2 / 3

export function trailOf({ entries, latestRuns, nameOf }: History): Trail {
  const old = entries.filter(({ stays }) => !stays).reverse()
  const changes = old.flatMap(({ changed, step }) => changed.map((path) => ({ path, id: step.id })))
  const runs = old.filter((entry) => entry.test && latestRuns.get(entry.test.key) === entry)
  const failed = ({ test }: Entry): number => Number(test?.outcome === 'failed')
  return {
    decisions: decisionLines(old),
    files: [...Map.groupBy(changes, ({ path }) => nameOf(path))].map(
      ([name, [last]]) => `[${last?.id}] changed ${shortPath(last?.path ?? name)}`,
    ),
    tests: runs
      .sort((a, b) => failed(b) - failed(a))
      .map((entry) => `[${entry.step.id}] ${outcomeOf(entry)}`),
    conclusions: old.flatMap(conclusionOf),
  }
}

export function outcomeOf({ test }: Entry): string {
  if (test === undefined) return ''
  const outcome = test.outcome === 'unknown' ? 'outcome unknown' : test.outcome
  const names = test.failing.length > 0 ? ` (${test.failing.join(', ')})` : ''
  return clipped(`ran ${clipped(test.key, lineChars / 2)}: ${outcome}${names}`, lineChars)
}

function decisionLines(newestFirst: Entry[]): string[] {
  return newestFirst
    .flatMap(({ step }) =>
      step.kind === 'call' || step.kind === 'reply'
        ? decisionsIn(step.text)
            .map((decision) => ({ ...decision, id: step.id }))
            .reverse()
        : [],
    )
    .sort((a, b) => b.firmness - a.firmness)
    .map(({ id, text }) => `[${id}] decided: ${clipped(text, decisionChars)}`)
}

/**
 * A whole reply counts as a conclusion. Text before a tool call is mostly a plan, so only its last finding
 * counts.
 */
function conclusionOf({ step }: Entry): string[] {
  if (step.kind !== 'call' && step.kind !== 'reply') return []
  const said = step.kind === 'reply' ? step.text : lastFindingIn(step.text)
  const isDecision = step.kind === 'call' && decisionsIn(said ?? '').length > 0
  return said?.trim() && !isDecision ? [`[${step.id}] said: ${clipped(said, lineChars)}`] : []
}

/** Decisions come first. The other lists take turns, so that a long one cannot crowd out the others. */
export function trailLines({ decisions, files, tests, conclusions }: Trail, room: number): string[] {
  const heading = '## Trail'
  const lists = [files, tests, conclusions].map((lines) => ({ lines: fitting(lines, room), taken: 0 }))
  const decided = fitting(decisions, (room - sizeOf([heading])) * decisionShare)
  let left = room - sizeOf([heading, ...decided])
  for (let round = 0; lists.some(({ taken }) => taken === round); round++) {
    for (const list of lists) {
      const line = list.lines[round]
      if (line === undefined || list.taken < round || line.length >= left) continue
      left -= line.length + 1
      list.taken++
    }
  }
  const stepOf = (line: string): number => parseInt(line.slice(1))
  const lines = [
    ...decided.reverse().sort((a, b) => stepOf(a) - stepOf(b)),
    ...lists.flatMap(({ lines, taken }) => lines.slice(0, taken).reverse()),
  ]
  return lines.length > 0 ? [heading, ...lines] : []
}
