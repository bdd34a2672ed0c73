import * as z from 'zod'
import type { ArenaDetails } from '../../../actors/workflows/arena/scoreboard.ts'
import { percent } from '../../../machines/arena/ranking.ts'
import { handler } from '../../web/handler.ts'
import { pageRequestSchema, startRun } from '../../web/starts.ts'
import type { HostWorkflow } from '../contract.ts'
import { matchSections } from './markdown.ts'
import { addStandingsVerb, standingsOf } from './standings.ts'
import { defineArenaVerb } from './start-verb.ts'
import { matchText } from './text.ts'

const hasEnded = ({ status }: { status: string }): boolean => status !== 'waiting' && status !== 'working'

const handlers = {
  standings: handler(z.strictObject({ repository: z.string() }), ({ repository }, { troupe }) =>
    standingsOf(troupe, repository),
  ),

  /** The name that 0.1.0 gave `start`. */
  startMatch: handler(pageRequestSchema, (request, context) => startRun('arena', request, context)),
}

export const arena: HostWorkflow<ArenaDetails, typeof handlers> = {
  defineStartVerb: defineArenaVerb,
  addVerbs: addStandingsVerb,
  handlers,
  text: matchText,
  markdown: matchSections,
  outcome: ({ winner }) => (winner === null ? 'noWin' : 'win'),
  standing({ contestants }) {
    const first = contestants.find(({ score }) => score !== null)
    const best = first ? `, best ${first.id} at ${percent(first.score ?? 0)}` : ''
    return `${contestants.filter(hasEnded).length} of ${contestants.length} contestants done${best}`
  },
  progress: ({ contestants, winner }) => ({
    done: contestants.filter(hasEnded).length,
    total: contestants.length,
    outcome: contestants.find(({ id }) => id === winner)?.model ?? null,
  }),
}
