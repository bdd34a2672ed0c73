// Lets a proposer measure its edit. Nothing that it gives is evidence for keeping.
import * as z from 'zod'
import { count, figure } from '../../../../machines/base/amounts.ts'
import { english, type Message } from '../../../../machines/base/message.ts'
import { breachOf } from '../../../../machines/measuring/limits.ts'
import type { AgentTool } from '../../../base/ports.ts'
import type { EffectKey } from '../../../store/effects.ts'
import { limitedValuesOf } from '../../../work/measuring/limited-values.ts'
import { commitTree } from '../../../workspace/objects.ts'
import { forbiddenChange, mayChange } from '../protection.ts'
import { timingOf } from '../timing.ts'
import { leftOutLine } from '../wording.ts'
import { otherMetricsText } from './history.ts'
import { editSlot, type ProposerScope } from './scope.ts'

const usualEvaluations = 3
const longestUsualMs = 60_000

/** Undefined if the run allows none. */
export function evaluateTool(scope: ProposerScope): AgentTool | undefined {
  const { evaluationMs, gatesMs } = timingOf(scope.run.store, scope.run.runId)
  const { maxEvaluations = evaluationMs + gatesMs > longestUsualMs ? 0 : usualEvaluations } =
    scope.measurer.evaluator.registration
  if (maxEvaluations === 0) return undefined
  return {
    name: 'evaluate',
    description: `Run the gates and the evaluator on your edit as it stands, at most ${count(maxEvaluations, 'time')}. It ends your background commands. Your final change is measured anew.`,
    schema: z.object({}),
    execute: async (_, signal) =>
      scope.measurer.evaluator.hideSecrets(await evaluate(scope, maxEvaluations, signal)),
  }
}

async function evaluate(scope: ProposerScope, most: number, signal: AbortSignal): Promise<string> {
  const { run, spec, steps, actor, lane, origin } = scope
  const { effects } = run.store
  // The count is stored, so that a restart gives the attempt no more.
  const keyOf = (serial: number): EffectKey => ({ runId: run.runId, actor, step: `evaluate-${serial}` })
  let serial = 1
  while (effects.recall(keyOf(serial), z.null())) serial++
  if (serial > most) return `You have used your ${count(most, 'evaluation')}. Finish your change.`

  const git = steps.git.with({ signal })
  const refusal = (problem: Message): string => `Your edit was not evaluated. ${english(problem)}`
  const edit = await steps.preview(editSlot(lane), origin.parent, { actor, signal }, mayChange(spec))
  if ('problem' in edit) return refusal(edit.problem)
  const forbidden = await forbiddenChange(spec, git, edit.changes)
  if (forbidden !== undefined) return refusal(forbidden)

  const commit = await commitTree(git, edit.tree, origin.parent, 'An edit to evaluate')
  effects.record(keyOf(serial), z.null(), null)
  const outcome = await inTurn(scope, signal, () => measure(scope, commit, `try-${serial}`, signal))
  return [
    outcome,
    edit.leftOut.length > 0 && english(leftOutLine(edit.leftOut)),
    `You have ${count(most - serial, 'evaluation')} left.`,
  ]
    .filter(Boolean)
    .join('\n')
}

async function inTurn(
  { measurer: { scheduler }, actor }: ProposerScope,
  signal: AbortSignal,
  work: () => Promise<string>,
): Promise<string> {
  await scheduler.acquireForMeasuring(actor, signal)
  const result = await work()
  await scheduler.acquireForEditing(actor, signal)
  return result
}

async function measure(
  { spec, measurer, actor, origin }: ProposerScope,
  commit: string,
  name: string,
  signal: AbortSignal,
): Promise<string> {
  const use = { actor, signal, parent: origin.parent }
  const failure = await measurer.gate(commit, `gate-${name}`, use)
  if (failure !== undefined) return english(failure)
  const measurement = { key: `${actor}-${name}`, commit, isFirstLook: true }
  const { sample, output, hasSucceeded } = await measurer.tryOut(measurement, 'evaluator', use)
  if ('problem' in sample) return [english(sample.problem), hasSucceeded && output].filter(Boolean).join('\n')
  const breach = breachOf(measurer.bounds(sample.site), limitedValuesOf(sample))
  return [
    `${spec.evaluator.metricName} is ${[figure(sample.metric), sample.unit].filter(Boolean).join(' ')}.${otherMetricsText({ otherMetrics: sample.others })}`,
    breach && `It would be rejected: ${english(breach)}`,
    output,
  ]
    .filter(Boolean)
    .join('\n')
}
