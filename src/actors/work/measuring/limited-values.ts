// The values that an evaluator's `limits` bound.
import { msg, type Message } from '../../../machines/base/message.ts'
import { boundsOf, type Bound } from '../../../machines/measuring/limits.ts'
import { printingProblem } from '../../../machines/measuring/metric.ts'
import type { Registration } from '../../config/evaluator.ts'
import type { Limited, Sample } from '../../store/measurements.ts'
import { inUnit, readMetric, type Output } from '../metrics/read.ts'
import type { Read } from '../metrics/streams.ts'
import { mean } from './statistics.ts'

/** Each is read as the metric is. A missing one is a problem, or a candidate could escape its limit by silence. */
export function readLimited(registration: Registration, output: Output): Limited | Message[] {
  return collect(Object.keys(registration.limits ?? {}), (name) => readOne(registration, output, name))
}

/** A hold-out need not print them all. */
export function readThosePrinted(registration: Registration, output: Output): Limited | Message[] {
  const read = (name: string): Read => readOne(registration, output, name)
  return collect(
    Object.keys(registration.limits ?? {}).filter((name) => 'metric' in read(name)),
    read,
  )
}

function readOne(registration: Registration, output: Output, name: string): Read {
  const { metricName, metricParserVersion, metricFile, metricPattern } = registration
  if (name === metricName) return readMetric(registration, output)
  const isFreeForm = metricParserVersion === 'wall-time-v1' || metricPattern !== undefined
  const source = {
    metricName: name,
    metricParserVersion: isFreeForm ? 'auto-v1' : metricParserVersion,
  } as const
  const inFile = metricFile === undefined ? undefined : readMetric({ ...source, metricFile }, output)
  return inFile && 'metric' in inFile ? inFile : readMetric(source, output)
}

/** Requires each of the base's, printed as it is there, and puts it in the unit that its bound is in. */
export function likeBase(limited: Limited, base: Limited, units: Limited): Limited | Message[] {
  return collect(Object.keys(base), (name) => {
    const own = limited[name]
    if (own === undefined) return { problem: msg`It was not printed.` }
    const problem = printingProblem(name, base[name]?.printed, own.printed)
    const { unit = null } = units[name] ?? own
    return problem ? { problem } : inUnit({ metricName: name }, { ...own, others: {} }, unit)
  })
}

export function limitedValuesOf(sample: Sample): Record<string, number> {
  const limited = 'metric' in sample ? (sample.limited ?? {}) : {}
  return Object.fromEntries(Object.entries(limited).map(([name, { metric }]) => [name, metric]))
}

/** The mean of each limited value. */
export function meanLimited(samples: Sample[]): Limited {
  const all = samples.flatMap((sample) => ('metric' in sample ? Object.entries(sample.limited ?? {}) : []))
  return Object.fromEntries(
    [...Map.groupBy(all, ([name]) => name)].map(([name, entries]) => [
      name,
      { metric: mean(entries.map(([, { metric }]) => metric)), unit: entries[0]?.[1].unit },
    ]),
  )
}

/** For a number that is itself printed in percent, "90%" is that number and not a share. */
export function boundsFrom({ limits = {} }: Pick<Registration, 'limits'>, base: Limited): Bound[] {
  const wholes = Object.entries(base).map(
    ([name, { metric, unit }]) => [name, unit === '%' ? 100 : metric] as const,
  )
  return boundsOf(limits, Object.fromEntries(wholes))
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
