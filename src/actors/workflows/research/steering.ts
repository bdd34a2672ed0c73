// Changes to a research run after its start.
import { count } from '../../../machines/base/amounts.ts'
import { isFinal, type Asker, type Ending } from '../../../machines/lifecycle/ending.ts'
import { reachedCeiling } from '../../../machines/lifecycle/spend.ts'
import { researchVersion } from '../../../machines/research/run.ts'
import { TroupeError } from '../../base/errors.ts'
import { oneLine } from '../../base/text.ts'
import { requireWithin, withBudgets, type Budgets } from '../../config/limits.ts'
import type { ResearchSettings } from '../../config/research.ts'
import { requireUnpruned, type RunRow } from '../../store/runs.ts'
import type { Store } from '../../store/store.ts'
import { admitResearch } from './admission.ts'
import { contextOf, readResearchSpec, type ResearchSpec } from './spec.ts'

/** The budgets are new totals. Only a person may give them. */
export interface Extension extends Budgets {
  attempts: number
}

const guidanceChars = 4000

export function guide(store: Store, row: RunRow, text: string): void {
  specOf(row)
  if (isFinal(row.status))
    throw new TroupeError(`Run ${row.id} is ${row.status}.`, 'Extend it first, and then guide it.')
  if (text.trim() === '' || text.length > guidanceChars)
    throw new TroupeError(
      `Guidance takes 1 to ${guidanceChars} characters, and this has ${text.trim().length}.`,
      'Say what the proposers should try or avoid.',
    )
  store.db.transaction(() => {
    store.researchRuns.addGuidance(row.id, text.trim())
    store.events.add(row.id, `Guidance: ${oneLine(text, 300)}`)
  })
}

/** Turns a finished run into a paused one with more to do. Call it within a transaction that has read `row`. */
export function extend(
  store: Store,
  row: RunRow,
  { attempts: asked, ...budgets }: Extension,
  by: Asker,
  settings: ResearchSettings,
): void {
  const { id, status, ending, activeMs } = row
  const before = specOf(row)
  requireUnpruned(row)
  if (!isFinal(status))
    throw new TroupeError(`Run ${id} is ${status}, not finished.`, 'Extend it once it has ended.')
  if (store.attempts.get(id, 0) === undefined || before.maxExperiments === 0)
    throw new TroupeError(`Run ${id} has no baseline to go on from.`, 'Start a new run.')
  if (by === 'model' && ending?.by === 'person')
    throw new TroupeError(
      `A person cancelled run ${id}, and only a person can extend it.`,
      `Ask them to use \`/troupe extend ${id}\`.`,
    )

  const made = store.attempts.count(id)
  // Those that the run's end cut off all go on.
  const attempts = Math.max(asked, store.attempts.open(id).length)
  if (by === 'model')
    requireWithin(
      'The total of attempts',
      made + attempts,
      settings.maxExperiments,
      'research.maxExperiments',
    )
  const ceiling = withBudgets(before.ceilings.run, budgets, before.proposers)
  const reached = reachedCeiling({ ...store.agentSessions.spentByRun(id), ms: activeMs }, ceiling)
  if (reached !== undefined) {
    const flag = `--${reached.limit.replace('_', '-')}`
    const remedy =
      reached.limit === 'maxRunRequests'
        ? 'Apply its result, and start a new run.'
        : `A person can give a higher total: \`troupe extend ${id} ${attempts} ${flag} <total>\`.`
    throw new TroupeError(`Run ${id} has reached its ${reached.words}.`, remedy)
  }
  const given = Object.entries(budgets).filter(([, total]) => total !== undefined)
  const spec: ResearchSpec = {
    ...before,
    arguments: { ...before.arguments, ...Object.fromEntries(given), max_experiments: made + attempts },
    maxExperiments: made + attempts,
    extendedAt: made,
    target: ending?.limit === 'target' ? null : before.target,
    ceilings: { ...before.ceilings, run: ceiling },
  }
  admitResearch(store, spec, settings.maxActiveRunsPerRepository)

  const paused: Ending = { status: 'paused', by, reason: `It was extended by ${count(attempts, 'attempt')}.` }
  const context = { ...contextOf(spec), ending: paused, excusedAttempts: made }
  store.runs.setSpec(id, JSON.stringify(spec))
  store.runs.saveSnapshot(id, { snapshot: JSON.stringify({ context }), chartVersion: researchVersion })
  store.runs.saveState(id, { status: 'paused', ending: paused, activity: '' })
  store.events.add(id, paused.reason)
}

function specOf({ id, kind, spec }: RunRow): ResearchSpec {
  if (kind === 'research') return readResearchSpec(spec)
  throw new TroupeError(`Run ${id} is a match, and this is for research runs.`, 'Start a new match instead.')
}
