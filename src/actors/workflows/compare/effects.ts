import * as z from 'zod'
import { figure } from '../../../machines/base/amounts.ts'
import { compareChart, type Problem } from '../../../machines/compare/chart.ts'
import { conclude, type Conclusion, type Estimate } from '../../../machines/compare/verdict.ts'
import type { EffectInput } from '../../../machines/lifecycle/effect-slot.ts'
import type { Deadline } from '../../../machines/lifecycle/timed-run.ts'
import { effect, recordedEffect } from '../../runtime/effect.ts'
import { awaitDeadline, quiesceRun } from '../../runtime/lifecycle-effects.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { CommitRunner } from '../../work/command-at-commit.ts'
import { gainInterval } from '../../work/measuring/comparison.ts'
import { Evaluator } from '../../work/measuring/evaluator.ts'
import { Measurer } from '../../work/measuring/measurer.ts'
import { pairsOf, type Pair } from '../../work/measuring/pairs.ts'
import { leastGain } from '../../work/measuring/sampler.ts'
import { RunSteps, SetupError } from '../../work/run-steps.ts'
import { pin } from '../../workspace/objects.ts'
import { conclusionRecord, pairingKey, recordedPairs } from './records.ts'
import { workspaceAt, type CompareSpec } from './spec.ts'

/** An evaluator that repeats itself this often on both sides is taken to be deterministic. */
const steadyPairs = 4

export function provideCompare(run: RunScope, spec: CompareSpec): typeof compareChart {
  const { runId, store } = run
  const { base, candidate } = spec.sides
  const baseSteps = new RunSteps(run, spec)
  const candidateSteps = new RunSteps(run, { ...spec, workspace: workspaceAt(spec.workspace, candidate) })

  /** Each side keeps a worktree of its own. Their names are equally long, since a path's length can change a timing. */
  const commands: CommitRunner = {
    async run(command, signal) {
      const [side, steps, slot] =
        command.commit === base.measured
          ? ['base', baseSteps, 'side1']
          : ['candidate', candidateSteps, 'side2']
      try {
        return await steps.commands.run({ ...command, slot }, signal)
      } catch (error) {
        if (!(error instanceof SetupError)) throw error
        throw new SetupError(`The ${side} could not be set up. ${error.reason}`, error.remedy)
      }
    },
  }
  const evaluator = new Evaluator(spec, run.settings, commands)
  const measurer = new Measurer(run, spec, evaluator)

  async function recover(_: EffectInput, signal: AbortSignal): Promise<Deadline> {
    const deadline = await baseSteps.recover(signal)
    await pin(baseSteps.git.with({ signal }), runId, 'candidate', candidate.measured)
    evaluator.requireSameRegistration()
    return deadline
  }

  /** The base is not gated: the gates may test what only the candidate does. */
  async function gate({ actor }: EffectInput, signal: AbortSignal): Promise<Problem> {
    const failure = await measurer.gate(candidate.measured, 'gate', { actor, signal })
    return failure === undefined ? null : `The candidate was not measured. ${failure}`
  }

  /** One failure ends it: a verdict from the measurements that happened to succeed would mislead. */
  async function measure({ actor }: EffectInput, signal: AbortSignal): Promise<Problem> {
    const pairing = { key: pairingKey, incumbent: base.measured, candidate: candidate.measured }
    const replayed = recordedPairs(store, runId).length
    let number = 0
    for await (const pair of pairsOf(measurer.sampler({ actor, signal }), evaluator.registration, pairing)) {
      if ('problem' in pair)
        return `The ${pair.side === 'incumbent' ? 'base' : 'candidate'} could not be measured. ${pair.problem}`
      number += 1
      if (number > replayed)
        run.log(`Pair ${number}: base ${figure(pair.incumbent)}, candidate ${figure(pair.candidate)}.`)
      if (number >= steadyPairs && !measurer.isNoisy()) break
    }
    return null
  }

  function estimateOf(pairs: Pair[]): Estimate | null {
    const interval = gainInterval(pairs, evaluator.registration)
    if (interval === null) return null
    const { incumbent, ...rest } = interval
    if (measurer.isNoisy()) return { base: incumbent, ...rest }
    const gain = Number(rest.gain.toPrecision(12))
    return { base: incumbent, candidate: rest.candidate, gain, low: gain, high: gain }
  }

  function decide(): Conclusion {
    const pairs = recordedPairs(store, runId)
    const estimate = estimateOf(pairs)
    return conclude({
      pairs: pairs.length,
      estimate,
      leastGain: leastGain(evaluator.registration, estimate?.base ?? 0),
      hasSameFiles: base.tree === candidate.tree,
    })
  }

  return compareChart.provide({
    actors: {
      recover: effect(run, recover),
      awaitDeadline: awaitDeadline(run),
      gate: recordedEffect(run, { step: 'gate', schema: z.string().nullable() }, (input, signal) =>
        gate(input, signal).catch(setupProblem),
      ),
      measure: effect(run, (input, signal) => measure(input, signal).catch(setupProblem)),
      decide: recordedEffect(run, conclusionRecord, decide),
      // The worktrees are the run's, so either side's steps remove both.
      quiesce: quiesceRun(run, () => baseSteps.worktrees.removeAll()),
    },
  })
}

function setupProblem(error: unknown): Problem {
  if (error instanceof SetupError) return error.reason
  throw error
}
