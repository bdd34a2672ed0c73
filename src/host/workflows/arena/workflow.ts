import type { ArenaDetails } from '../../../actors/workflows/arena/scoreboard.ts'
import { handler } from '../../web/handler.ts'
import { pageRequestSchema, startRun } from '../../web/starts.ts'
import type { HostWorkflow } from '../contract.ts'
import { matchSections } from './markdown.ts'
import { defineArenaVerb } from './start-verb.ts'
import { matchText } from './text.ts'

const handlers = {
  /** The name that 0.1.0 gave `start`. */
  startMatch: handler(pageRequestSchema, (request, context) => startRun('arena', request, context)),
}

export const arena: HostWorkflow<ArenaDetails, typeof handlers> = {
  defineStartVerb: defineArenaVerb,
  handlers,
  text: matchText,
  markdown: matchSections,
  progress: ({ contestants, winner }) => ({
    done: contestants.filter(({ status }) => status !== 'waiting' && status !== 'working').length,
    total: contestants.length,
    outcome: contestants.find(({ id }) => id === winner)?.model ?? null,
  }),
}
