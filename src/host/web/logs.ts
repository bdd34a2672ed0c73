// A run's events, and the logs of its commands.
import * as z from 'zod'
import { logNames, pagesOf, readLog } from '../../actors/work/command-log.ts'
import { handler } from './handler.ts'
import { runId } from './inputs.ts'

const eventsAtOnce = 200

export const logHandlers = {
  events: handler(
    runId.extend({ before: z.int().optional() }),
    ({ id, before = Number.MAX_SAFE_INTEGER }, { troupe }) => {
      const found = troupe.store.events.before(id, before, eventsAtOnce + 1)
      return { hasEarlier: found.length > eventsAtOnce, events: found.slice(-eventsAtOnce) }
    },
  ),

  logs: handler(runId, async ({ id }, { troupe }) => logNames(troupe.catalog.logFolder(id))),

  /** Pages count from 1. One past the end gives the last. */
  log: handler(
    runId.extend({ name: z.string(), page: z.int().min(1) }),
    async ({ id, name, page }, { troupe }) => {
      const pages = pagesOf(await readLog(troupe.catalog.logFolder(id), name))
      const shown = Math.min(page, pages.length)
      return { page: shown, pages: pages.length, text: pages[shown - 1] ?? '' }
    },
  ),
}
