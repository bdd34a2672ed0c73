import { readMetric } from '../../src/actors/work/metrics/read.ts'
import { inEnglish } from '../../src/machines/base/message.ts'

/** Reads output as an evaluator with these keys would. A unit is left out if there is none. */
export const reader =
  (source: object) =>
  (stdout: string, more: object = {}): any => {
    const keys = { metricName: 'loss', metricParserVersion: 'auto-v1', ...source } as const
    const reading: any = inEnglish(readMetric(keys, { stdout, stderr: '', ms: 0, ...more }))
    const { printed: _printed, unit, ...rest } = reading
    return unit ? { ...rest, unit } : rest
  }
