import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { msg } from '../../machines/base/message.ts'
import { inspectionAfter } from '../render/charts/inspection.ts'
import { diagramOf } from '../render/charts/layout.ts'
import { eventLabel, loadCharts } from '../render/charts/outline.ts'
import { handler } from './handler.ts'

const owner = z.union([z.strictObject({ runId: z.string() }), z.strictObject({ taskId: z.string() })])
const shownTransitions = 100

export const chartHandlers = {
  diagram: handler(z.strictObject({ chart: z.string() }), async ({ chart: id }) => {
    const chart = (await loadCharts()).get(id)
    if (chart !== undefined) return diagramOf(chart)
    throw new TroupeError(msg`There is no chart "${id}".`, msg`Update dsh-troupe in this profile.`)
  }),

  actors: handler(z.strictObject({ owner }), (input, { troupe }) => ({
    actors: troupe.store.transitions.latest(input.owner),
    inspectorUrl: troupe.preferences.config.web.inspectorUrl,
  })),

  timeline: handler(
    z.strictObject({ owner, actor: z.string(), before: z.int().optional() }),
    (input, { troupe }) => {
      const found = troupe.store.transitions.between(input.owner, input, shownTransitions + 1)
      return {
        hasEarlier: found.length > shownTransitions,
        transitions: found.slice(-shownTransitions).map((one) => ({ ...one, event: eventLabel(one.event) })),
      }
    },
  ),

  inspection: handler(z.strictObject({ owner, after: z.int().min(0) }), async (input, { troupe }) =>
    inspectionAfter(await loadCharts(), troupe.store.transitions, input.owner, input.after),
  ),
}
