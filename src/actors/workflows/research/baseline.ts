import type { Sample } from '../../store/measurements.ts'
import type { Rule, Sampler } from '../../work/measuring/sampler.ts'
import { mean } from '../../work/measuring/statistics.ts'

const usualRuns = 4
/** Noise could hardly repeat so many digits. */
const tellingDigits = 6

/** Measures the baseline until it is plain whether the evaluator is noisy. Gives the mean, or the first failure. */
export async function measureBaseline(sampler: Sampler, { repeats }: Rule, commit: string): Promise<Sample> {
  const values: number[] = []
  for (;;) {
    const sample = await sampler.take({ key: `baseline-${values.length + 1}`, commit, isFirstLook: false })
    if ('problem' in sample) return sample
    values.push(sample.metric)
    const isSteady = new Set(values).size === 1
    const wanted =
      repeats !== 'auto' ? repeats : isSteady && digitsOf(sample.metric) >= tellingDigits ? 2 : usualRuns
    if (values.length >= wanted)
      return isSteady ? sample : { ...sample, metric: Number(mean(values).toPrecision(12)) }
  }
}

/** Those of the fraction. A whole number is often a coarse one, such as a time in milliseconds. */
function digitsOf(value: number): number {
  return Number.isInteger(value)
    ? 0
    : (value.toExponential().split('e')[0] ?? '').replaceAll(/\D/g, '').length
}
