// The trail: a short summary of the replaced steps, with the files changed, the tests run and the agent's
// conclusions.
import type { Entry, History } from './history.ts'
import { shortPath } from './pieces.ts'
import { clipped, fitting, sizeOf } from './text.ts'

/** Each list has its newest line first, and is cut from its end. */
export interface Trail {
  files: string[]
  tests: string[]
  conclusions: string[]
}

const lineChars = 240

export function trailOf({ entries, latestRuns, nameOf }: History): Trail {
  const old = entries.filter(({ stays }) => !stays).reverse()
  const changes = old.flatMap(({ changed, step }) => changed.map((path) => ({ path, id: step.id })))
  const runs = old.filter((entry) => entry.test && latestRuns.get(entry.test.key) === entry)
  const failed = ({ test }: Entry): number => Number(test?.outcome === 'failed')
  return {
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

const speculation = /\b(?:I'll|I will|let me|let's|maybe|perhaps)\b|\?$/i
const finding =
  /\b(?:because|caused?|the (?:bug|issue|problem|fix|reason)|turns out|confirm(?:s|ed)|found|therefore|means|instead of)\b/i

const isFinding = (sentence: string): boolean => finding.test(sentence) && !speculation.test(sentence)

/**
 * A whole reply counts as a conclusion. Text before a tool call is mostly a plan, so only its last finding
 * counts.
 */
function conclusionOf({ step }: Entry): string[] {
  if (step.kind === 'user' || step.kind === 'note') return []
  const said = step.kind === 'reply' ? step.text : step.text.split(/(?<=[.!?]) |\n/).findLast(isFinding)
  return said?.trim() ? [`[${step.id}] said: ${clipped(said, lineChars)}`] : []
}

/** The three lists take turns, so that a long one cannot crowd out the others. */
export function trailLines({ files, tests, conclusions }: Trail, room: number): string[] {
  const heading = '## Trail'
  const lists = [files, tests, conclusions].map((lines) => ({ lines: fitting(lines, room), taken: 0 }))
  let left = room - sizeOf([heading])
  for (let round = 0; lists.some(({ taken }) => taken === round); round++) {
    for (const list of lists) {
      const line = list.lines[round]
      if (line === undefined || list.taken < round || line.length >= left) continue
      left -= line.length + 1
      list.taken++
    }
  }
  const lines = lists.flatMap(({ lines, taken }) => lines.slice(0, taken).reverse())
  return lines.length > 0 ? [heading, ...lines] : []
}
