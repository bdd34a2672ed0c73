import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readMetric } from '../../../src/machines/research/metric.ts'

test.each([
  ['CRLF', 'log\r\n{"loss":1.5}\r\n'],
  ['blank lines after it', '{"loss":1.5}\n\n  \n'],
  ['other keys', '{"step":3,"loss":1.5,"note":"ok"}'],
  ['JSON progress lines', '{"loss":9}\n{"loss":4}\n{"loss":1.5}\n'],
  ['a progress bar', '10%\r50%\r{"loss":1.5}\n'],
  ['a byte order mark', '\uFEFF{"loss": 15e-1}'],
])('reads a metric with %s', (_, stdout) => {
  expect(readMetric(stdout, 'loss')).toEqual({ metric: 1.5 })
})

test.each([
  '{"acc":1}',
  '{"loss":NaN}',
  '{"loss":1e999}',
  '{"loss":"1.5"}',
  '{"loss":null}',
  '1.5',
  '[1.5]',
  'done',
])('shows the line %s, and never falls back on an earlier one', (line) => {
  expect(readMetric(`{"loss":1}\n${line}\n`, 'loss')).toEqual({
    problem: expect.stringContaining(`last line was: ${line}`),
  })
})

test('says so when nothing was printed', () => {
  expect(readMetric('\n', 'loss')).toEqual({ problem: expect.stringContaining('printed nothing') })
})

test('reads any finite number after any log', () => {
  const property = fc.property(
    fc.string({ unit: 'binary' }),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    (log, loss) => {
      expect(readMetric(`${log}\n${JSON.stringify({ loss })}\n`, 'loss')).toEqual({ metric: loss + 0 })
    },
  )
  return fc.assert(property, { seed: 1 })
})
