// The text that replaces the old steps.
import { charsPerToken, type Step } from '../session/step.ts'
import { archiveLines } from './archive.ts'
import type { Evidence } from './history.ts'
import type { Ranking } from './rank.ts'
import { standingSection, standingShare } from './standing.ts'
import { fitting, sizeOf } from './text.ts'
import { trailLines } from './trail.ts'

export interface Selection {
  text: string
  kept: { id: string; source: string }[]
  /** How many pieces were left out. */
  archived: number
  /** False only if the user's words alone are over the budget. They are all in `text` even then. */
  fits: boolean
}

const recallLine =
  'Earlier steps are archived. The `recall` tool returns them verbatim, by `ids` ("12.3" a piece, "12" a step, "12-20" a range) or by `query`.'
const keptHeading = '## Kept verbatim'

/**
 * The characters for the trail or the archive index: a share of `room`, raised on a small budget to fit a few
 * lines.
 */
const shareOf = (room: number, share: number, least: number): number =>
  Math.max(room * share, Math.min(least, room / 3))

/** `relevance` is a judge's opinion of shortlisted pieces, from 0 to 1 by id. */
export function compose(
  ranking: Ranking,
  budgetTokens: number,
  relevance: ReadonlyMap<string, number> = new Map(),
): Selection {
  const budget = Math.floor(budgetTokens * charsPerToken)
  const words = ranking.usersWords === '' ? [] : [ranking.usersWords]
  const fixed = [...fitting([recallLine], budget - sizeOf(words)), ...words]
  const standing = standingSection(ranking.standing, (budget - sizeOf(fixed)) * standingShare)
  const opening = [...fixed, ...standing.lines]
  const room = budget - sizeOf(opening)
  const trail = trailLines(ranking.trail, shareOf(room, 0.06, 600))
  const keptRoom = room - sizeOf([...trail, keptHeading]) - shareOf(room, 0.04, 250)

  const chosen = choose(ranking, keptRoom, relevance)
  const kept = ranking.evidence.filter((item) => chosen.has(item))
  const whole = new Set<Step>(standing.whole)
  const left = ranking.evidence.filter((item) => !chosen.has(item) && !whole.has(item.entry.step))
  const body = [...opening, ...trail, ...(kept.length > 0 ? [keptHeading] : []), ...keptLines(kept)]
  const archive = archiveLines([...new Set(left.map(({ entry }) => entry))], budget - sizeOf(body))
  return {
    text: [...body, ...archive].join('\n'),
    kept: kept.map(({ piece: { id, source } }) => ({ id, source })),
    archived: left.length,
    fits: ranking.usersWords.length <= budget,
  }
}

function choose(ranking: Ranking, room: number, relevance: ReadonlyMap<string, number>): Set<Evidence> {
  const judged = ({ piece }: Evidence): number => relevance.get(piece.id) ?? -1
  const order = ranking.order.toSorted((a, b) => judged(b) - judged(a))
  // The pieces that the judge rates highly are taken first, so that definitions cannot use up their room.
  const best = order.filter((item) => judged(item) >= 0.5)
  const chosen = new Set<Evidence>()
  const places = new Map(ranking.evidence.map((item, at) => [item, at]))
  const joins = (before?: Evidence, after?: Evidence): number =>
    Number(!!before && !!after && (chosen.has(before) || chosen.has(after)) && continues(before, after))
  let left = room
  const take = (item: Evidence): boolean => {
    if (chosen.has(item)) return true
    const at = places.get(item) ?? NaN
    const newHeadings = 1 - joins(ranking.evidence[at - 1], item) - joins(item, ranking.evidence[at + 1])
    const cost = sizeOf([item.piece.id, item.piece.text]) + newHeadings * headingOf([], item).length
    if (cost > left) return false
    left -= cost
    chosen.add(item)
    return true
  }
  best.forEach(take)
  for (const item of order) if (take(item)) ranking.definitions.get(item)?.forEach(take)
  return chosen
}

/** Whether `item` directly follows `before` in the same text, so that the two can share a heading. */
function continues(before: Evidence, item: Evidence): boolean {
  return (
    before.entry === item.entry &&
    before.role === item.role &&
    before.staleSince === item.staleSince &&
    before.place + 1 === item.place
  )
}

function keptLines(kept: Evidence[]): string[] {
  const runs: [Evidence, ...Evidence[]][] = []
  for (const [at, item] of kept.entries()) {
    const before = kept[at - 1]
    if (before && continues(before, item)) runs.at(-1)?.push(item)
    else runs.push([item])
  }
  return runs.flatMap((run) => [headingOf(run, run[0]), ...run.map(({ piece }) => piece.text)])
}

function headingOf(run: Evidence[], { piece, staleSince }: Evidence): string {
  const stale = staleSince ? ` (stale after step ${staleSince.step.id})` : ''
  return `[${run.map(({ piece: { id } }) => id).join(' ')}] ${piece.source}${stale}`
}
