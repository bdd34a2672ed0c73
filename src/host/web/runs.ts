// Reading runs.
import { existsSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { clip, clipStart, oneLine, plain } from '../../actors/base/text.ts'
import type { RunReport, RunSummary } from '../../actors/runs/catalog.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { ResearchDetails } from '../../actors/workflows/research/details.ts'
import { diffPage } from '../../actors/workspace/diff-pages.ts'
import { linesBetween } from '../../actors/workspace/objects.ts'
import { isResting } from '../../machines/lifecycle/ending.ts'
import { json } from '../render/format.ts'
import { markdownReport } from '../render/markdown.ts'
import { attemptsTsv } from '../workflows/research/tsv.ts'
import { handler } from './handler.ts'

export const runId = z.strictObject({ id: z.string() })
export const choice = runId.extend({ name: z.string().optional(), includeSetAside: z.boolean().optional() })

const shownEvents = 200
const shownLogs = 12
const logChars = 8000

export interface RunLine extends RunSummary {
  done: number
  total: number
  tokens: number
  usd: number | null
  /** The winner's model, or the best value. */
  outcome: string | number | null
}

function lineOf(troupe: Troupe, id: string): RunLine {
  const report = troupe.catalog.report(id)
  const progress =
    report.kind === 'research'
      ? {
          done: report.attempts.length,
          total: report.maxExperiments,
          outcome: bestOf(report),
        }
      : {
          done: report.contestants.filter(({ status }) => status !== 'waiting' && status !== 'working')
            .length,
          total: report.contestants.length,
          outcome: report.contestants.find((one) => one.id === report.winner)?.model ?? null,
        }
  return {
    ...troupe.catalog.summary(id),
    objective: clip(report.objective, 300),
    ...progress,
    tokens: report.spend.tokens,
    usd: report.spend.usd,
  }
}

/** As the verdict has it: the value that picked the best may have been luck. */
function bestOf({ kept, verdict, comparison, best }: ResearchDetails): number | null {
  return kept.length === 0 || verdict === 'noGainShown' ? null : (comparison?.estimate?.best ?? best)
}

/** A poll of a thousand attempts stays small. `attempt` has the whole text. */
function abridged(report: RunReport): RunReport {
  if (report.kind === 'arena') return report
  const attempts = report.attempts.map((one) => ({
    ...one,
    otherMetrics: {},
    hypothesis: oneLine(one.hypothesis, 140),
    reason: oneLine(one.reason, 140),
  }))
  return { ...report, attempts }
}

export const runHandlers = {
  runs: handler(z.strictObject({ most: z.int().min(1) }), ({ most }, { troupe }) =>
    troupe.catalog.list(most).map(({ id }) => lineOf(troupe, id)),
  ),

  line: handler(runId, ({ id }, { troupe }) => lineOf(troupe, id)),

  run: handler(runId, ({ id }, { troupe: { catalog, store }, activity }) => {
    const report = abridged(catalog.report(id))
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

  attempt: handler(runId.extend({ number: z.int().min(1) }), async ({ id, number }, { troupe }) => {
    const { logs: folder } = troupe.catalog.report(id)
    const attempt = troupe.store.attempts.get(id, number)
    if (attempt === undefined)
      throw new TroupeError(`Run ${id} has no attempt ${number}.`, 'Wait for it to end.')
    const prefix = `attempt-${number}-`
    const names = (existsSync(folder) ? await readdir(folder) : []).filter((name) => name.startsWith(prefix))
    const read = async (name: string) => ({
      name: name.slice(prefix.length),
      text: clipStart(plain(await readFile(join(folder, name), 'utf8')), logChars),
    })
    return {
      ...attempt,
      logs: await Promise.all(
        names
          .sort((a, b) => a.length - b.length || a.localeCompare(b))
          .slice(0, shownLogs)
          .map(read),
      ),
    }
  }),

  files: handler(choice, ({ id, ...chosen }, { troupe }) => {
    const { git, from, to } = troupe.results.change(id, chosen)
    return linesBetween(git, from, to)
  }),

  diff: handler(
    choice.extend({ path: z.string(), offset: z.int().min(0) }),
    ({ id, path, offset, ...chosen }, { troupe }) => {
      const { git, from, to } = troupe.results.change(id, chosen)
      return diffPage(git, from, to, path, offset)
    },
  ),

  report: handler(runId.extend({ format: z.enum(['md', 'tsv', 'json']) }), ({ id, format }, { troupe }) => {
    const report = troupe.catalog.report(id)
    if (format === 'md' || report.kind === 'arena') return markdownReport(report)
    return format === 'tsv' ? attemptsTsv(report) : json(report.attempts)
  }),
}
