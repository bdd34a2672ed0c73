import { present } from '../../machines/present.ts'
import {
  attemptChart,
  type CaptureInput,
  type MeasureInput,
  type ProposeInput,
  type RecordInput,
} from '../../machines/research/attempt.ts'
import type { Reading } from '../../machines/research/metric.ts'
import type { Capture } from '../../machines/research/verdict.ts'
import type { AgentEnd } from '../../machines/agent-end.ts'
import { effect, recordedEffect } from '../supervisor/effect.ts'
import { quiesceChild } from '../supervisor/lifecycle-effects.ts'
import type { RunScope } from '../supervisor/run-scope.ts'
import { listSome } from '../text.ts'
import type { Workbench } from '../work/workbench.ts'
import { fingerprintSchema } from '../workspace/fingerprint.ts'
import { matching, within } from '../workspace/paths.ts'
import { proposerBrief } from './brief.ts'
import { requireSameInputs, type Evaluator } from './evaluator.ts'
import type { ResearchSpec } from './spec.ts'
import { attemptLine, commitMessage } from './wording.ts'

const slot = 'edit'

export function provideAttempt(
  run: RunScope,
  spec: ResearchSpec,
  workbench: Workbench,
  evaluator: Evaluator,
): typeof attemptChart {
  const { runId, store } = run

  function propose({ actor, number, incumbent }: ProposeInput, signal: AbortSignal): Promise<AgentEnd> {
    const brief = proposerBrief(spec, {
      number,
      baseline: present(store.attempts.get(runId, 0)?.metric),
      best: incumbent.metric,
      earlier: store.attempts.of(runId),
      hide: (text) => evaluator.hideArguments(text),
    })
    return workbench.edit(
      { actor, slot, commit: incumbent.commit, route: spec.route, brief, ifInterrupted: 'restart' },
      signal,
    )
  }

  async function capture(
    { actor, number, incumbent, hypothesis }: CaptureInput,
    signal: AbortSignal,
  ): Promise<Capture> {
    const edit = await workbench.capture(slot, incumbent.commit, { actor, signal })
    if ('problem' in edit) return { kind: 'unusable', candidate: null, problem: edit.problem }
    if (edit.changes.length === 0) return { kind: 'unusable', candidate: null, problem: 'It made no edit.' }

    const commit = await workbench.commit(
      actor,
      edit.tree,
      incumbent.commit,
      commitMessage(hypothesis, number),
      signal,
    )
    const candidate = { commit, tree: edit.tree }
    const problem = trespass(
      spec,
      edit.changes.map(({ path }) => path),
    )
    if (problem !== undefined) return { kind: 'unusable', candidate, problem }
    const earlier = store.attempts.firstWithTree(runId, edit.tree)
    if (earlier === undefined) return { kind: 'new', candidate }
    const { number: earlierNumber, outcome, metric, reason } = earlier
    return { kind: 'repeat', candidate, earlier: { number: earlierNumber, outcome, metric, reason } }
  }

  async function measure({ actor, commit }: MeasureInput, signal: AbortSignal): Promise<Reading> {
    const { reading, inputs } = await evaluator.measure(commit, { actor, signal })
    const { baselineInputs } = present(store.researchRuns.get(runId))
    if (inputs !== null) requireSameInputs(fingerprintSchema.parse(JSON.parse(baselineInputs)), inputs)
    return reading
  }

  function record({ number, incumbent, proposal, candidate, verdict }: RecordInput): void {
    const attempt = {
      ...verdict,
      number,
      hypothesis: proposal.message,
      parent: incumbent.commit,
      commit: candidate?.commit ?? null,
      tree: candidate?.tree ?? null,
      providerFailed: proposal.end === 'providerFailed',
    }
    store.db.transaction(() => {
      if (store.attempts.add(runId, attempt)) run.log(attemptLine(attempt))
    })
  }

  return attemptChart.provide({
    actors: {
      propose: recordedEffect(run, propose, { step: 'propose' }),
      capture: recordedEffect(run, capture, { step: 'capture' }),
      measure: recordedEffect(run, measure, { step: 'measure' }),
      record: effect(run, record),
      quiesce: quiesceChild(run),
    },
  })
}

function trespass({ mutableGlobs, evaluator }: ResearchSpec, changed: string[]): string | undefined {
  const protectedPaths = Object.keys(evaluator.files)
  // A file or link put in place of a protected file's folder counts too.
  const touched = changed.filter(
    (path) => within(protectedPaths)(path) || protectedPaths.some(within([path])),
  )
  if (touched.length > 0) return `It changed ${listSome(touched)}, which the evaluator protects.`
  const isMutable = matching(mutableGlobs)
  const outside = changed.filter((path) => !isMutable(path))
  return outside.length > 0 ? `It changed ${listSome(outside)}, outside mutable_globs.` : undefined
}
