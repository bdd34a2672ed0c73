// The values that an evaluator's `limits` bound.
import { msg, type Message } from '../../../machines/base/message.ts'
import { boundsOf, type Bound } from '../../../machines/measuring/limits.ts'
import { printingProblem } from '../../../machines/measuring/metric.ts'
import type { Registration } from '../../config/evaluator.ts'
import type { Sample, Valued } from '../../store/measurements.ts'
import { inUnit, readMetric, type Output } from '../metrics/read.ts'
import type { Read } from '../metrics/streams.ts'
import { mean } from './statistics.ts'

type Limited = NonNullable<Valued['limited']>

/** Each is read as the metric is. A missing one is a problem, or a candidate could escape its limit by silence. */
export function readLimited(registration: Registration, output: Output): Limited | Message[] {
  const { limits = {}, metricName, metricParserVersion, metricFile, metricPattern } = registration
  const isFreeForm = metricParserVersion === 'wall-time-v1' || metricPattern !== undefined
  const parser = isFreeForm ? 'auto-v1' : metricParserVersion
  return collect(Object.keys(limits), (name) => {
    if (name === metricName) return readMetric(registration, output)
    const source = { metricName: name, metricParserVersion: parser }
    const inFile = metricFile === undefined ? undefined : readMetric({ ...source, metricFile }, output)
    return inFile && 'metric' in inFile ? inFile : readMetric(source, output)
  })
}

/** Puts each in the unit that it has in the base's measurement, and requires that it was printed as it is there. */
export function likeBase(limited: Limited, base: Limited): Limited | Message[] {
  return collect(Object.keys(limited), (name) => {
    const [own, theirs] = [limited[name], base[name]]
    if (own === undefined || theirs === undefined) return { problem: msg`The base gave no ${name}.` }
    const problem = printingProblem(name, theirs.printed, own.printed)
    return problem ? { problem } : inUnit({ metricName: name }, { ...own, others: {} }, theirs.unit ?? null)
  })
}

export function limitedValuesOf(sample: Sample): Record<string, number> {
  const limited = 'metric' in sample ? (sample.limited ?? {}) : {}
  return Object.fromEntries(Object.entries(limited).map(([name, { metric }]) => [name, metric]))
}

/** A share is one of the mean of the base's measurements. */
export function boundsFrom({ limits = {} }: Pick<Registration, 'limits'>, ofBase: Sample[]): Bound[] {
  const values = ofBase.map(limitedValuesOf)
  const means = Object.keys(limits).map(
    (name) => [name, mean(values.flatMap((one) => one[name] ?? []))] as const,
  )
  return boundsOf(limits, Object.fromEntries(means))
}

function collect(names: string[], read: (name: string) => Read): Limited | Message[] {
  const [limited, problems]: [Limited, Message[]] = [{}, []]
  for (const name of names) {
    const reading = read(name)
    if ('problem' in reading)
      problems.push(msg`${name} has a limit, but cannot be checked. ${reading.problem}`)
    else limited[name] = { metric: reading.metric, unit: reading.unit, printed: reading.printed }
  }
  return problems.length > 0 ? problems : limited
}
