// What a try of an evaluator gave.
import { TroupeError } from '../../actors/base/errors.ts'
import type { TrialReport } from '../../actors/runs/trials.ts'
import { count, duration, figure, metricTitle, shareOf } from '../../machines/base/amounts.ts'
import { verbatim, type InEnglish } from '../../machines/base/message.ts'

type Trial = InEnglish<TrialReport>

/** Throws if there is none. */
export function valueOf({ baseline, status, reason, remedy }: Trial): number {
  if (baseline !== null) return baseline
  const advice = status === 'failed' ? 'Fix the evaluator or its registration, and check it again.' : remedy
  throw new TroupeError(verbatim(reason ?? ''), verbatim(advice ?? 'Check it again.'))
}

export function trialText(trial: Trial): string {
  const value = valueOf(trial)
  const others = Object.entries(trial.baselineOtherMetrics).map(([name, other]) => `${name} ${figure(other)}`)
  return [
    `${metricTitle(trial)} is ${figure(value)}. ${noiseText(trial, value)}`,
    ...(others.length > 0 ? [`Also reported: ${others.join(', ')}`] : []),
    ...(trial.holdoutBaseline === null ? [] : [`On the hold-out it is ${figure(trial.holdoutBaseline)}.`]),
    ...trial.notes.map((note) => `Note: ${note}`),
    `One evaluation takes ${duration(trial.evaluationMs ?? 0)}.`,
  ].join('\n')
}

function noiseText({ noise, measurements }: Trial, value: number): string {
  if (noise === null) return 'It was measured once, as `repeats: 1` asks, so its noise is not known.'
  if (noise === 0) return `It was the same in ${count(measurements, 'run')}.`
  return `It is noisy: over ${count(measurements, 'run')} its standard deviation is ${figure(noise)}${value === 0 ? '' : ` (${shareOf(noise, value)})`}. Gains of three times that are reliably found.`
}
