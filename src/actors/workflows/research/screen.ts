// An evaluator's quick `screen`, which spares the full command the candidates that are plainly bad.
import { figure } from '../../../machines/base/amounts.ts'
import { msg, type Message } from '../../../machines/base/message.ts'
import { gainOf } from '../../../machines/measuring/direction.ts'
import { amountOf } from '../../../machines/measuring/limits.ts'
import { unmeasured, type StepResult } from '../../../machines/research/attempt-result.ts'
import type { Measurement } from '../../work/measuring/evaluator.ts'
import type { Measurer, MeasuringUse } from '../../work/measuring/measurer.ts'
import { measurementKey, type Pair, type Pairing } from '../../work/measuring/pairs.ts'
import { inUnit } from '../../work/metrics/read.ts'

/** Under noise, one pair could throw out a good candidate. */
const noisyPairs = 2

/** Null if the candidate passes. A screen that prints no metric decides by its exit status alone. */
export async function screen(
  measurer: Measurer,
  pairing: Pairing,
  use: MeasuringUse,
): Promise<StepResult | null> {
  const { registration } = measurer.evaluator
  if (registration.screen === undefined) return null
  for (let pair = 1; ; pair++) {
    const run = (side: keyof Pair, site?: string): Promise<Measurement> => {
      const [key, seedKey] = [measurementKey(pairing.key, pair, side), `${pairing.key}-screen-${pair}`]
      return measurer.tryOut({ key, seedKey, commit: pairing[side], site, isFirstLook: true }, 'screen', use)
    }
    const { sample, hasSucceeded } = await run('candidate')
    if ('problem' in sample)
      return hasSucceeded ? null : { ...unmeasured('rejected', sample.problem), isRepairable: true }
    // Its time says nothing of the evaluator's.
    if (registration.metricParserVersion === 'wall-time-v1') return null
    const { sample: best } = await run('incumbent', sample.site)
    const own = 'problem' in best ? best : inUnit(registration, sample, best.unit ?? null)
    if ('problem' in best || 'problem' in own || best.site !== sample.site) return null
    const loss = gainOf(best.metric, own.metric, registration.metricDirection)
    if (loss <= amountOf(registration.screen.margin, Math.abs(best.metric))) return null
    if (!measurer.isNoisy() || pair === noisyPairs)
      return unmeasured(
        'rejected',
        msg`The screen gave ${figure(own.metric)}, where the best gives ${figure(best.metric)}.`,
      )
  }
}

export async function screenProblemOn(
  base: string,
  measurer: Measurer,
  use: MeasuringUse,
): Promise<Message | undefined> {
  if (measurer.evaluator.registration.screen === undefined) return undefined
  const { sample, hasSucceeded } = await measurer.tryOut(
    { key: 'screen-baseline', commit: base, isFirstLook: true },
    'screen',
    use,
  )
  return !hasSucceeded && 'problem' in sample ? sample.problem : undefined
}
