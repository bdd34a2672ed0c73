// Reading runs.
import * as z from 'zod'
import { clip } from '../../actors/base/text.ts'
import type { RunSummary } from '../../actors/runs/catalog.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import { diffPage } from '../../actors/workspace/diff-pages.ts'
import { linesBetween } from '../../actors/workspace/objects.ts'
import { isResting } from '../../machines/lifecycle/ending.ts'
import { dataReport, markdownReport } from '../render/report.ts'
import type { Progress } from '../workflows/contract.ts'
import { loadHostWorkflow } from '../workflows/table.ts'
import { handler } from './handler.ts'
import { choice, runId } from './inputs.ts'

const shownEvents = 200

export type RunLine = RunSummary & Progress & { tokens: number; usd: number | null }

async function lineOf({ catalog }: Troupe, id: string): Promise<RunLine> {
  const report = await catalog.storedReport(id)
  const workflow = await loadHostWorkflow(report.kind)
  return {
    ...catalog.summary(id),
    objective: clip(report.objective, 300),
    ...workflow.progress(report),
    tokens: report.spend.tokens,
    usd: report.spend.usd,
  }
}

export const runHandlers = {
  runs: handler(z.strictObject({ most: z.int().min(1) }), ({ most }, { troupe }) =>
    Promise.all(troupe.catalog.list(most).map(({ id }) => lineOf(troupe, id))),
  ),

  line: handler(runId, ({ id }, { troupe }) => lineOf(troupe, id)),

  run: handler(runId, async ({ id }, { troupe: { catalog, store }, activity }) => {
    const whole = await catalog.report(id)
    const report = (await loadHostWorkflow(whole.kind)).abridge?.(whole) ?? whole
    const live = isResting(report.status) ? [] : store.transitions.latest({ runId: id }).slice(1)
    const working = live
      .filter(({ value }) => typeof value !== 'string')
      .map(({ actor, value }) => ({
        actor,
        value,
        doing: activity.of(store.agentSessions.latest(id, actor)?.id),
      }))
    return { report, working, events: catalog.events(id).slice(-shownEvents) }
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
      return (format === 'md' ? undefined : await dataReport(report, format)) ?? markdownReport(report)
    },
  ),
}
