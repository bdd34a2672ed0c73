// Reading runs.
import * as z from 'zod'
import { clip } from '../../actors/base/text.ts'
import { atMost } from '../../actors/config/value-types.ts'
import type { CodedSummary } from '../../actors/runs/catalog.ts'
import { liveSteps } from '../../actors/runs/steps.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import { kinds } from '../../actors/workflows/table.ts'
import { diffPage } from '../../actors/workspace/diff-pages.ts'
import { linesBetween } from '../../actors/workspace/objects.ts'
import { mapVerbatim } from '../../machines/base/message.ts'
import type { Status } from '../../machines/lifecycle/ending.ts'
import { markdownReport } from '../render/markdown-report.ts'
import { dataReport } from '../render/report.ts'
import { toolCallKey } from '../tools/define.ts'
import type { Progress } from '../workflows/contract.ts'
import { loadHostWorkflow } from '../workflows/table.ts'
import { handler } from './handler.ts'
import { choice, runId } from './inputs.ts'

const shownEvents = 200

export type RunLine = CodedSummary & Progress & { tokens: number; usd: number | null }

async function lineOf({ catalog }: Troupe, id: string): Promise<RunLine> {
  const report = await catalog.codedReport(id)
  const workflow = await loadHostWorkflow(report.kind)
  return {
    ...catalog.codedSummary(id),
    objective: mapVerbatim(report.objective, (text) => clip(text, 300)),
    ...workflow.progress(report),
    tokens: report.spend.tokens,
    usd: report.spend.usd,
  }
}

const statusGroups = {
  active: ['recovering', 'running', 'cancelling', 'quiescing'],
  stopped: ['paused', 'failedClosed'],
  completed: ['completed'],
  failed: ['failed'],
  cancelled: ['cancelled'],
} satisfies Record<string, Status[]>

const listSchema = z.strictObject({
  most: z.int().min(1),
  search: atMost(z.string(), 200, 'characters').optional(),
  kind: z.enum(kinds).optional(),
  state: z.enum(Object.keys(statusGroups) as (keyof typeof statusGroups)[]).optional(),
})

const toolCallSchema = z.strictObject({ sessionId: z.string(), callId: z.string(), time: z.number() })

export const runHandlers = {
  runs: handler(listSchema, ({ most, state, ...filter }, { troupe }) => {
    const listed = troupe.catalog.list(most, { ...filter, statuses: state && statusGroups[state] })
    return Promise.all(listed.map(({ id }) => lineOf(troupe, id)))
  }),

  line: handler(runId, ({ id }, { troupe }) => lineOf(troupe, id)),

  /** The run that has this id, or else the one that the call started. Null if there is none, or none any more. */
  card: handler(
    toolCallSchema.extend({ id: z.string().optional() }),
    ({ id, sessionId, callId, time }, { troupe }) => {
      const { runs } = troupe.store
      const found =
        id === undefined ? runs.startedBy(toolCallKey(sessionId, callId), time) : runs.headline(id)?.id
      return found === undefined ? null : lineOf(troupe, found)
    },
  ),

  run: handler(runId, async ({ id }, { troupe: { catalog, store } }) => {
    const whole = await catalog.codedReport(id)
    const abridged = (await loadHostWorkflow(whole.kind)).abridge?.(whole) ?? whole
    const steps = liveSteps(store, whole)
    return {
      report: { ...abridged, ...(await catalog.application(id)), steps },
      // The page no longer reads these two, which version 0.1.0 gave.
      working: steps
        .filter(({ actor }) => actor !== 'run')
        .map(({ actor, value, agent }) => ({ actor, value, doing: agent?.actions.at(-1)?.text ?? null })),
      events: store.events.before(id, Number.MAX_SAFE_INTEGER, shownEvents),
    }
  }),

  application: handler(runId, ({ id }, { troupe }) => troupe.catalog.application(id)),

  /** Why Troupe cannot write to its database, if it cannot. */
  outage: handler(z.strictObject({}), (_, { troupe }) => {
    const outage = troupe.store.db.probe()
    return outage && { state: outage.state, reason: outage.reason }
  }),

  files: handler(choice, async ({ id, ...chosen }, { troupe }) => {
    const { git, from, to } = await troupe.results.change(id, chosen)
    return linesBetween(git, from, to)
  }),

  diff: handler(
    choice.extend({ path: z.string(), offset: z.int().min(0) }),
    async ({ id, path, offset, ...chosen }, { troupe }) => {
      const { git, from, to } = await troupe.results.change(id, chosen)
      return diffPage(git, from, to, path, offset)
    },
  ),

  report: handler(
    runId.extend({ format: z.enum(['md', 'tsv', 'json']) }),
    async ({ id, format }, { troupe }) => {
      const report = await troupe.catalog.report(id)
      return (
        (format === 'md' ? undefined : await dataReport(report, format)) ??
        markdownReport(report, await troupe.provenance(id))
      )
    },
  ),
}
