// Reads an evaluator's metric in the way that its registration asks for.
import { stripVTControlCharacters } from 'node:util'
import { figure } from '../../../machines/base/amounts.ts'
import { joined, msg } from '../../../machines/base/message.ts'
import type { Registration } from '../../config/evaluator.ts'
import { numbersIn, readAnywhere } from './auto.ts'
import { choose, numbersSeen, readingOf } from './found.ts'
import { named, parseJson, valuesIn } from './json.ts'
import { readByPattern } from './pattern.ts'
import type { Read, Streams } from './streams.ts'
import { readFinalJson, readLines } from './strict.ts'
import { converted } from './units.ts'

export type MetricSource = Pick<
  Registration,
  'metricName' | 'metricParserVersion' | 'metricPattern' | 'metricFile' | 'metricPath'
>

export interface Output extends Streams {
  ms: number
  /** The text of `metricFile`, if the command wrote it. */
  resultText?: string
}

export function readMetric(source: MetricSource, output: Output): Read {
  const { metricName, metricPath: name = metricName, metricParserVersion: parser, metricPattern } = source
  if (source.metricFile !== undefined) return readFile(source, source.metricFile, output.resultText)
  const streams = {
    stdout: stripVTControlCharacters(output.stdout),
    stderr: stripVTControlCharacters(output.stderr),
  }
  if (metricPattern !== undefined) return readByPattern(name, metricPattern, streams)
  if (parser === 'wall-time-v1')
    return { metric: Math.round(output.ms * 1000) / 1000, others: {}, unit: 'ms' }
  if (parser === 'auto-v1') return readAnywhere(name, streams)

  const reading = (parser === 'metric-lines-v1' ? readLines : readFinalJson)(name, streams.stdout)
  if ('metric' in reading) return reading
  const other =
    parser === 'final-line-json-v1' && 'metric' in readLines(name, streams.stdout)
      ? 'metric-lines-v1'
      : !streams.stdout.trimEnd().split('\n').at(-1)?.includes(name) &&
        'metric' in readAnywhere(name, streams) &&
        'auto-v1'
  return {
    problem: joined(
      [
        reading.problem,
        other && msg`It does print a line for ${name}, which metricParserVersion: ${other} reads.`,
      ],
      '\n',
    ),
  }
}

function readFile(
  { metricName, metricPath: name = metricName, metricPattern }: MetricSource,
  path: string,
  text?: string,
): Read {
  if (text === undefined) return { problem: msg`The evaluator did not write ${path}, or that is over 32 MB.` }
  const streams = { stdout: text, stderr: '' }
  if (metricPattern !== undefined) return readByPattern(name, metricPattern, streams)
  const json = parseJson(text)
  if (json === undefined) return readAnywhere(name, streams)
  const values = valuesIn(json)
  const chosen = choose(name, named(name, values))
  if (chosen !== undefined) return 'problem' in chosen ? chosen : readingOf(name, chosen, [])
  // A report has hundreds of numbers, and those with the same last key are the likely ones.
  const all = numbersIn([{ text, json }])
  const alike = all.filter(({ label }) => label.split('.').at(-1) === name.split('.').at(-1))
  return { problem: joined([msg`${path} has no ${name}.`, numbersSeen(alike.length > 0 ? alike : all)]) }
}

/**
 * Puts a reading in the unit of the run's first value, which is null for a bare number. The first value itself is
 * put in `metricUnit`, or in the unit that the metric is named after.
 */
export function inUnit(
  { metricName: name, metricUnit }: Pick<Registration, 'metricName' | 'metricUnit'>,
  reading: Extract<Read, { metric: number }>,
  firstUnit: string | null | undefined,
): Read {
  const { metric, unit: printed = null } = reading
  const isNamedUnit = printed !== null && converted(1, printed, name) !== undefined
  const unit = firstUnit === undefined ? printed && (metricUnit ?? (isNamedUnit ? name : printed)) : firstUnit
  if (printed === unit) return { ...reading, unit }
  const value = printed === null || unit === null ? undefined : converted(metric, printed, unit)
  if (value !== undefined) return { ...reading, metric: value, unit }
  if (printed === null)
    return {
      problem: msg`${name} is ${figure(metric)} with no unit, where the base's value is in ${String(unit)}.`,
    }
  const read = `${figure(metric)} ${printed}`
  return {
    problem:
      unit === null
        ? msg`${name} is ${read}, which cannot be compared with the base's value, as that has no unit.`
        : msg`${name} is ${read}, which cannot be put in ${unit}.`,
  }
}
