import { joined, msg } from '../../../machines/base/message.ts'
import { statusWords } from '../../../machines/lifecycle/ending.ts'
import { TroupeError } from '../../base/errors.ts'
import type { Settings } from '../../config/settings.ts'
import { readSpec } from '../../runtime/run-spec.ts'
import type { Store } from '../../store/store.ts'
import { researchSpecSchema, type ResearchSpec } from './spec.ts'

/** A paused run counts as active, because it may resume at any moment. A check of an evaluator does not. */
export function admitResearch(store: Store, spec: ResearchSpec, { research }: Settings): void {
  const { commonDir, root } = spec.workspace.repository
  const others = store.runs
    .unfinishedIn(commonDir, 'research')
    .map((row) => ({ ...row, ...readSpec(researchSpecSchema, row.spec) }))
  const active = others.filter(({ maxExperiments }) => maxExperiments > 0)
  if (active.length >= research.maxActiveRunsPerRepository) {
    throw new TroupeError(
      msg`${root} already has an active research run: ${joined(
        active.map(({ id, tag, status }) => msg`${id} (${tag}, ${statusWords[status]})`),
        ', ',
      )}.`,
      msg`Wait for it, resume it, or cancel it. A person can raise research.maxActiveRunsPerRepository.`,
    )
  }
  const namesake = active.find(({ tag }) => tag === spec.tag)
  if (namesake !== undefined)
    throw new TroupeError(msg`Run ${namesake.id} has the run_tag "${spec.tag}".`, msg`Use a new run_tag.`)
}
