// What the session is about now, as weights on words.
import { isReport } from './definitions.ts'
import type { Entry, Evidence, History } from './history.ts'
import { wordsOf } from './text.ts'

export interface Topics {
  /** From 0 to 1: how many of a piece's words belong to the current topics. Rare words count most. */
  overlap(words: Set<string>): number
  /** From 0 to 1: high if the name is rare in the session and was mentioned recently. */
  mention(name: string): number
}

/** 1 for the latest step, 0.5 for the tenth before it, and never 0. */
export function recency({ age }: Entry): number {
  return 1 / (1 + age / 10)
}

export function isStillFailing(entry: Entry, { latestRuns }: History): boolean {
  return entry.test?.outcome === 'failed' && latestRuns.get(entry.test.key) === entry
}

export function topicsOf(task: string, history: History): Topics {
  const { evidence } = history
  const request = history.entries.findLast(({ step }) => step.kind === 'user')
  const holders = new Map<string, number>()
  const inPlay = new Map([...wordsOf(task)].map((word) => [word, 1]))
  // Tool output only shows what the agent saw, so it sets no topic unless it reports a test that still fails.
  const weightOf = (item: Evidence): number => {
    if (item.entry === request || (isStillFailing(item.entry, history) && isReport(item))) return 1
    return item.role === 'output' ? 0 : recency(item.entry)
  }
  for (const item of evidence) {
    const weight = weightOf(item)
    for (const word of item.words) {
      holders.set(word, (holders.get(word) ?? 0) + 1)
      if (weight > (inPlay.get(word) ?? 0)) inPlay.set(word, weight)
    }
  }
  const pieces = evidence.length + 1
  const rarity = (word: string): number => 1 - Math.log(holders.get(word) ?? 1) / Math.log(pieces)
  return {
    mention: (name) => rarity(name) * (inPlay.get(name) ?? 0),
    overlap(words) {
      // The denominator starts above 0 so that a very short piece cannot match perfectly.
      let [shared, all] = [0, 4]
      for (const word of words) {
        const weight = rarity(word)
        shared += weight * (inPlay.get(word) ?? 0)
        all += weight
      }
      return shared / all
    },
  }
}
