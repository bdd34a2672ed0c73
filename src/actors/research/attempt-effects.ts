import { present } from '../../machines/present.ts'
import { attemptChart, type AttemptInput, type GateFailure } from '../../machines/research/attempt.ts'
import { unmeasured } from '../../machines/research/verdict.ts'
import { effect, recordedEffect } from '../supervisor/effect.ts'
import { quiet } from '../supervisor/lifecycle-effects.ts'
import type { RunScope } from '../supervisor/run-scope.ts'
import { oneLine } from '../text.ts'
import type { Workbench } from '../work/workbench.ts'
import { align, capture } from './candidates.ts'
import type { Lab } from './lab.ts'
import { proposerOf, Proposers } from './proposers.ts'
import type { ResearchSpec } from './spec.ts'
import { confirm, screen } from './trials/attempt.ts'
import type { Contest } from './trials/pairs.ts'
import { attemptLine } from './wording.ts'

type StepName = (attempt: AttemptInput) => string
const byRepair =
  (name: string): StepName =>
  ({ repairs }) =>
    `${name}-${repairs}`
const byAlignment =
  (name: string): StepName =>
  ({ alignments }) =>
    `${name}-${alignments}`

function contestOf({ actor, alignments, candidate }: AttemptInput): Contest {
  const { commit, parent } = present(candidate)
  return { key: `${actor}-${alignments}`, candidate: commit, incumbent: parent }
}

export function provideAttempt(
  run: RunScope,
  spec: ResearchSpec,
  workbench: Workbench,
  lab: Lab,
): typeof attemptChart {
  const { runId, store } = run
  const { evaluator, floor } = lab
  const proposers = new Proposers(run, spec, workbench, lab)

  async function gate(
    { actor, number, candidate, alignments, repairs }: AttemptInput,
    signal: AbortSignal,
  ): Promise<GateFailure | null> {
    const failure = await lab.gate(present(candidate).commit, `gate-${alignments}`, { actor, signal })
    if (failure === undefined) return null
    const isRepairable = repairs < evaluator.registration.maxRepairs
    if (isRepairable) run.log(`Attempt ${number} goes back to its proposer. ${oneLine(failure, 200)}`)
    return { verdict: unmeasured('failed', failure), isRepairable }
  }

  function record({
    number,
    hypothesis,
    work,
    candidate,
    ...attempt
  }: AttemptInput): 'recorded' | 'overtaken' {
    const verdict = present(attempt.verdict)
    const wasNeverTried = verdict.outcome === 'rejected' && verdict.metric === null
    const row = {
      ...verdict,
      number,
      hypothesis,
      model: proposerOf(spec, number).route.model,
      parent: (candidate ?? present(work)).parent,
      commit: candidate?.commit ?? null,
      // A candidate that lost only to a conflict may be proposed again.
      tree: wasNeverTried ? null : (candidate?.tree ?? null),
      providerFailed: work?.end === 'providerFailed',
    }
    return store.db.transaction(() => {
      if (verdict.outcome === 'kept' && row.parent !== store.attempts.best(runId)?.commit) return 'overtaken'
      if (store.attempts.add(runId, row)) run.log(attemptLine(row))
      proposers.forget(number)
      return 'recorded'
    })
  }

  return attemptChart.provide({
    actors: {
      propose: recordedEffect(run, (attempt, signal) => proposers.propose(attempt, signal), byRepair('edit')),
      repair: recordedEffect(run, (attempt, signal) => proposers.repair(attempt, signal), byRepair('edit')),
      capture: recordedEffect(
        run,
        (attempt, signal) =>
          floor.work(attempt.actor, signal).then(() => capture(spec, workbench, attempt, signal)),
        byRepair('capture'),
      ),
      awaitTurn: effect(run, ({ actor }: AttemptInput, signal) => floor.measure(actor, signal)),
      align: recordedEffect(
        run,
        (attempt, signal) => align(run, workbench, attempt, signal),
        byAlignment('align'),
      ),
      gate: recordedEffect(run, gate, byAlignment('gate')),
      screen: recordedEffect(
        run,
        (attempt, signal) =>
          screen(lab.gauge({ ...attempt, signal }), evaluator.registration, contestOf(attempt)),
        byAlignment('screen'),
      ),
      confirm: recordedEffect(
        run,
        (attempt, signal) =>
          confirm(lab.gauge({ ...attempt, signal }), evaluator.registration, contestOf(attempt)),
        byAlignment('confirm'),
      ),
      record: effect(run, record),
      quiesce: effect(run, ({ actor }) => quiet(run, actor).finally(() => floor.leave(actor))),
    },
  })
}
