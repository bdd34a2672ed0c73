import type { Caller } from '../../base/ports.ts'
import { gitSettingsOf } from '../../config/limits.ts'
import { findRegistration, planMeasuring } from '../../work/measuring/plan.ts'
import { findRepository } from '../../workspace/repository.ts'
import type { PlanningContext } from '../contract.ts'
import { holdoutNotes } from './holdout.ts'
import { noProtection, type ResearchSpec } from './spec.ts'

/** A check of an evaluator is a research run that measures the baseline and makes no attempt. */
export async function planCheck(
  evaluatorId: string,
  caller: Pick<Caller, 'cwd' | 'rights' | 'environment'>,
  context: Pick<PlanningContext, 'folder' | 'settings' | 'ownEvaluator'>,
): Promise<ResearchSpec> {
  const settings = context.settings.research
  const registration = findRegistration(settings, evaluatorId)
  const repository = await findRepository(caller.cwd, gitSettingsOf(settings))
  const { spec, trackedHidden, snapshotNotes } = await planMeasuring(
    registration,
    repository,
    caller,
    context,
  )
  return {
    ...spec,
    objective: `Try the evaluator ${evaluatorId}.`,
    arguments: {},
    notes: [...snapshotNotes, ...spec.notes, ...holdoutNotes(registration, trackedHidden)],
    tag: '',
    branch: '',
    mutableGlobs: [],
    protection: noProtection,
    constraints: [],
    maxExperiments: 0,
    target: null,
    patience: null,
    extendedAt: 0,
    parallel: 1,
    proposers: [],
    inheritsNotes: false,
    maxHandoffChars: settings.maxHandoffChars,
  }
}
