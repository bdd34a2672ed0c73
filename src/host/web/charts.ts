import { z } from 'zod'
import { present } from '../../machines/base/present.ts'
import { inspectionAfter } from '../render/charts/inspection.ts'
import { diagramOf } from '../render/charts/layout.ts'
import { charts, eventLabel } from '../render/charts/outline.ts'
import { handler } from './handler.ts'

const owner = z.union([z.strictObject({ runId: z.string() }), z.strictObject({ taskId: z.string() })])
const shownTransitions = 100

export const chartHandlers = {
  diagram: handler(z.strictObject({ chart: z.enum([...charts.keys()]) }), ({ chart }) =>
    diagramOf(present(charts.get(chart))),
  ),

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

  inspection: handler(z.strictObject({ owner, after: z.int().min(0) }), (input, { troupe }) =>
    inspectionAfter(troupe.store.transitions, input.owner, input.after),
  ),
}
