// Comparing the attempts of a research run.
import { msg, type Message } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { someOf } from '../../base/text.ts'
import { readSpec } from '../../runtime/run-spec.ts'
import type { AttemptRow } from '../../store/attempts.ts'
import { requireUnpruned } from '../../store/runs.ts'
import type { Store } from '../../store/store.ts'
import { meanLimited } from '../../work/measuring/limited-values.ts'
import { measuredSpecSchema, type MeasuredSpec } from '../../work/measuring/spec.ts'
import { differingPaths } from '../../workspace/fingerprint.ts'
import type { Borrowed } from '../contract.ts'
import type { CompareRequest } from './request.ts'
import type { CompareSpec } from './spec.ts'

const isNumber = (revision: string): boolean => /^\d{1,4}$/.test(revision)

/** `r-1a2b3c4d/3` names an attempt's commit, and 0 the baseline's. Undefined for any other revision. */
export function commitOfAttempt(store: Store, revision: string): string | undefined {
  const [, id, number] = /^(r-[0-9a-f]{8})\/(\d+)$/.exec(revision) ?? []
  return id === undefined ? undefined : attemptOf(store, id, Number(number)).commit
}

/**
 * With a run's id in place of the evaluator's, that run's evaluator measures, and a number is one of its attempts. One
 * number alone is compared with what the run measured it against.
 */
export function borrowEvaluator(
  request: CompareRequest,
  store: Store,
): Borrowed<CompareRequest, CompareSpec> | undefined {
  const row = store.runs.get(request.evaluator_id)
  if (row === undefined || store.attempts.get(row.id, 0) === undefined) return undefined
  const { evaluator, workspace, timeoutMs } = readSpec(measuredSpecSchema, row.spec)
  let { base, candidate } = request
  if (candidate === undefined && isNumber(base)) {
    const { parent, commit } = attemptOf(store, row.id, Number(base))
    ;[base, candidate] = [String(store.attempts.withCommit(row.id, parent ?? commit)?.number), base]
  }
  const named = (revision: string): string => (isNumber(revision) ? `${row.id}/${revision}` : revision)
  return {
    request: {
      ...request,
      evaluator_id: evaluator.id,
      base: named(base),
      candidate: candidate && named(candidate),
      timeout_ms: request.timeout_ms ?? timeoutMs,
      repository: workspace.repository.root,
    },
    evaluator,
    environment: workspace.environment,
    amend(spec) {
      const onHoldout = store.measurements.firstValue(row.id, true)
      const limitsBase = {
        ordinary: meanLimited(store.measurements.ofBaseline(row.id)),
        holdout: meanLimited(onHoldout ? [onHoldout] : []),
      }
      const notes = [...spec.notes, ...changeNotes(row.id, evaluator, spec.evaluator)]
      return { ...spec, notes, evaluator: { ...spec.evaluator, limitsBase } }
    },
  }
}

function changeNotes(id: string, then: MeasuredSpec['evaluator'], now: MeasuredSpec['evaluator']): Message[] {
  const changed = [
    ...differingPaths({ ...then.files, ...then.holdoutFiles }, { ...now.files, ...now.holdoutFiles }),
    ...differingPaths(now.fields, then.fields),
  ]
  return changed.length === 0
    ? []
    : [
        msg`The evaluator's ${someOf(changed)} has changed since run ${id}, so its values may differ from that run's.`,
      ]
}

function attemptOf(store: Store, id: string, number: number): AttemptRow & { commit: string } {
  const [row, attempt] = [store.runs.get(id), store.attempts.get(id, number)]
  if (row === undefined || attempt === undefined)
    throw new TroupeError(msg`Run ${id} has no attempt ${number}.`, msg`Show the run to see what was tried.`)
  requireUnpruned(row)
  const { commit, reason } = attempt
  if (commit !== null) return { ...attempt, commit }
  throw new TroupeError(msg`Attempt ${number} left no change. ${reason}`, msg`Name another attempt.`)
}
