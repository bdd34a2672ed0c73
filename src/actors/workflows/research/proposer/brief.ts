// What a proposer is told. What all of a run's attempts share comes first, so that a provider's cache holds it.
import { guidanceLine } from '../../guidance.ts'
import { count, duration, figure, metricTitle } from '../../../../machines/base/amounts.ts'
import { english, type Message } from '../../../../machines/base/message.ts'
import { present } from '../../../../machines/base/present.ts'
import { showCommand } from '../../../base/command-line.ts'
import { listSome } from '../../../base/text.ts'
import { leastGain } from '../../../work/measuring/sampler.ts'
import { hasVaried, spread } from '../../../work/measuring/statistics.ts'
import { matching } from '../../../workspace/paths.ts'
import { leastVisibleGain } from '../confirmation.ts'
import { protectedFiles } from '../protection.ts'
import { timingOf } from '../timing.ts'
import { leftOutLine } from '../wording.ts'
import { history, otherMetricsText } from './history.ts'
import { noteLines } from './notes.ts'
import type { ProposerScope } from './scope.ts'

type Line = string | false

export function proposerBrief(scope: ProposerScope): string {
  const { store, runId } = scope.run
  const hide = (text: string): string => scope.measurer.evaluator.hideSecrets(text)
  const notes = noteLines(store.proposerNotes.of(runId))
  const paragraphs = [
    ['You are a proposer in a research run. Make one focused change to the files in your working directory.'],
    task(scope),
    measuring(scope),
    conduct(scope),
    store.guidance.of(runId).map(guidanceLine),
    [notes.length > 0 && 'Notes that earlier proposers left. They may be wrong:', ...notes],
    history(store.attempts.of(runId), scope.spec.maxHandoffChars, hide),
    ownPart(scope),
  ]
  return paragraphs
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n')
}

export function repairBrief(failure: string, leftOut: Message[] = []): string {
  return [
    'Your change failed, and you may repair it. Your working directory holds it as it was checked: it is the commit HEAD, on top of HEAD~1. Fix the cause, within the same rules, and end with a short message.',
    failure,
    ...(leftOut.length > 0 ? [english(leftOutLine(leftOut))] : []),
  ].join('\n\n')
}

function task({ run: { store, runId }, spec }: ProposerScope): Line[] {
  const { metricName, direction } = spec.evaluator
  const unit = store.measurements.firstValue(runId)?.unit ?? null
  const baseline = present(store.attempts.get(runId, 0))
  const fixed = protectedFiles(spec).filter(matching(spec.mutableGlobs))
  return [
    `Objective: ${spec.objective}`,
    `Metric: ${metricTitle({ metricName, unit })}, where ${direction === 'minimize' ? 'lower' : 'higher'} is better.`,
    `Baseline: ${figure(present(baseline.metric))}.${otherMetricsText(baseline)}`,
    spec.target !== null && `Target: ${spec.target}.`,
    `You may change, add or delete only files that match: ${spec.mutableGlobs.join(', ')}`,
    fixed.length > 0 && `Even so, leave these as they are: ${listSome(fixed, 30)}`,
    spec.protection.tests && 'Do not change, add or delete tests, or the files that say what they expect.',
    'A new file anywhere else is left out of your change. Do not commit.',
    ...spec.constraints.map((constraint) => `Constraint: ${constraint}`),
  ]
}

function measuring(scope: ProposerScope): Line[] {
  const { evaluator } = scope.measurer
  const { gates, holdout } = evaluator.registration
  const { evaluationMs } = timingOf(scope.run.store, scope.run.runId)
  const bounds = scope.measurer
    .bounds(scope.run.store.measurements.firstValue(scope.run.runId)?.site)
    .map(({ name, side, value }) => `${name} at ${side === 'max' ? 'most' : 'least'} ${figure(value)}`)
  const commands = gates.map(({ command, args }) => evaluator.hideSecrets(showCommand([command, ...args])))
  return [
    `When you stop, the host measures your change in a clean checkout, and keeps it only if the metric improves. One evaluation takes ${duration(evaluationMs)}.`,
    noise(scope, evaluationMs),
    commands.length > 0 && `Before that it must pass these gates: ${commands.join('; ')}`,
    bounds.length > 0 && `It must stay within these limits: ${bounds.join(', ')}.`,
    holdout !== undefined &&
      'The final result must also be better on data that you cannot see, so fitting the visible evaluation gains nothing.',
  ]
}

function noise({ run: { store, runId }, spec, measurer }: ProposerScope, evaluationMs: number): Line {
  const rule = measurer.evaluator.registration
  const least = leastGain(rule, present(store.attempts.get(runId, 0)?.metric))
  const rounded = (value: number): number => Number(value.toPrecision(2))
  const first = store.measurements.ofBaseline(runId).map(({ metric }) => metric)
  const values = hasVaried(first) ? first : store.measurements.valuesOf(runId, spec.workspace.base)
  if (hasVaried(values)) {
    const visible = least + leastVisibleGain(rule, spread(values), evaluationMs)
    return `The metric is noisy, with a standard deviation of ${rounded(spread(values))}. The smallest gain that could be shown is about ${rounded(visible)}.`
  }
  const smallest = least > 0 ? ` The smallest gain that counts is ${figure(least)}.` : ''
  if (measurer.isNoisy())
    return `The metric is noisy, so a gain must stand out over repeated measurements.${smallest}`
  return `${values.length > 1 ? 'The metric has shown no noise.' : 'Its noise was not measured.'}${smallest || ' Any gain counts.'}`
}

function conduct({ spec }: ProposerScope): Line[] {
  const { requests, ms } = spec.ceilings.agent
  return [
    `You have ${count(requests, 'model request')} and ${duration(ms)}. Work that is not finished by then is lost.`,
    'End with a short message: first one line that says what you changed, then why it should help.',
  ]
}

function ownPart({ run: { store, runId }, spec, number, lane }: ProposerScope): Line[] {
  const best = present(store.attempts.best(runId))
  const value = best.metric === null ? 'not measured' : figure(best.metric)
  return [
    `This is attempt ${number} of ${spec.maxExperiments}. Best so far: ${value} (${best.number === 0 ? 'the baseline' : `#${best.number}`}), which is what your working directory holds.`,
    spec.parallel > 1 &&
      `Up to ${spec.parallel} agents work on this at once, and you are number ${lane}. Think of ${spec.parallel} different ideas, best first, and take number ${lane}. Open your first reply with a line that says what you will try: the others are shown it.`,
  ]
}
