// Changes to a research run after its start.
import { counted } from '../../../machines/base/amounts.ts'
import { msg, type Message } from '../../../machines/base/message.ts'
import type { Asker } from '../../../machines/lifecycle/ending.ts'
import type { ExtendEvent } from '../../../machines/research/run.ts'
import { TroupeError } from '../../base/errors.ts'
import { requireWithin, withBudgets } from '../../config/limits.ts'
import type { Settings } from '../../config/settings.ts'
import { requireUnpruned } from '../../store/runs.ts'
import { registrationOf, requireSameFiles, requireSameRegistration } from '../../work/measuring/unchanged.ts'
import { requireRepository, storageOf } from '../../workspace/repository.ts'
import type { Extension } from '../contract.ts'
import { requireBudgetLeft, requireFinished, requireRightToExtend, requireUnchanged } from '../extending.ts'
import { policyOf, type ResearchRun, type ResearchSpec } from './spec.ts'

const usualExtension = 10

export function requireExtensible(run: ResearchRun, settings: Settings): Promise<void> {
  return requireSameSurroundings(run, settings, msg`Run ${run.row.id} cannot be extended.`)
}

export function requireSameSurroundings(
  { store, row, spec }: ResearchRun,
  settings: Settings,
  refusal: Message,
): Promise<void> {
  const { repository, base } = spec.workspace
  return requireUnchanged(refusal, async () => {
    requireRepository(repository)
    await storageOf(repository).bytes([
      'cat-file',
      '-e',
      `${store.attempts.best(row.id)?.commit ?? base}^{tree}`,
    ])
    requireSameRegistration(spec, registrationOf(spec, settings))
    await requireSameFiles(spec)
  })
}

export function extend(
  { store, row, spec: before }: ResearchRun,
  { attempts: asked = usualExtension, caps, text, from, ...budgets }: Extension,
  by: Asker,
  settings: Settings,
): { spec: ResearchSpec; event: ExtendEvent } {
  const { id, status, ending } = row
  requireUnpruned(row)
  if (text !== undefined || from !== undefined)
    throw new TroupeError(
      msg`Run ${id} is a research run, which is extended by a number of attempts.`,
      msg`Give a number. To tell its proposers something, guide it afterwards.`,
    )
  const needsRoom = by === 'person' && status === 'paused' && ending?.limit !== undefined
  if (!needsRoom) requireFinished(row)
  if (store.attempts.get(id, 0) === undefined || before.maxExperiments === 0)
    throw new TroupeError(msg`Run ${id} has no baseline to go on from.`, msg`Start a new run.`)
  requireRightToExtend(row, by)

  const made = store.attempts.count(id)
  // Every attempt that the run's end cut off goes on, even if fewer were asked for.
  const attempts = Math.max(asked, store.attempts.open(id).length)
  const { maxExperiments } = settings.research
  if (by === 'model')
    requireWithin(msg`The total of attempts`, made + attempts, maxExperiments, 'research.maxExperiments')
  requireWithin(msg`The number of attempts`, asked, maxExperiments, 'research.maxExperiments')
  const ceiling = withBudgets(before.ceilings.run, budgets, before.proposers)
  requireBudgetLeft(
    store,
    row,
    ceiling,
    (flag) => msg`A person can give a higher total: \`troupe extend ${id} ${attempts} ${flag} <total>\`.`,
  )
  const given = Object.entries(budgets).filter(([, total]) => total !== undefined)
  const spec: ResearchSpec = {
    ...before,
    arguments: { ...before.arguments, ...Object.fromEntries(given), max_experiments: made + attempts },
    maxExperiments: made + attempts,
    extendedAt: made,
    evaluator: { ...before.evaluator, caps: { ...before.evaluator.caps, ...caps } },
    target: ending?.limit === 'target' ? null : before.target,
    ceilings: { ...before.ceilings, run: ceiling },
  }
  const reason = msg`It was extended by ${counted(attempts, 'attempt')}.`
  return { spec, event: { type: 'EXTEND', by, reason, policy: policyOf(spec), ceiling, attemptsMade: made } }
}
