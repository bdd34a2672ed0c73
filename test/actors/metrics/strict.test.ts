import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { reader } from '../../support/metrics.ts'

const readJson = reader({ metricParserVersion: 'final-line-json-v1' })
const readLines = reader({ metricParserVersion: 'metric-lines-v1' })

test.each([
  ['CRLF', 'log\r\n{"loss":1.5}\r\n'],
  ['blank lines after it', '{"loss":1.5}\n\n  \n'],
  ['other keys', '{"step":3,"loss":1.5,"note":"ok"}'],
  ['JSON progress lines', '{"loss":9}\n{"loss":4}\n{"loss":1.5}\n'],
  ['a progress bar', '10%\r50%\r{"loss":1.5}\n'],
  ['indentation', 'log {\n{\n  "loss": 1.5,\n  "runs": [\n    {\n      "loss": 9\n    }\n  ]\n}\n'],
  ["Python's NaN and Infinity", '{"loss": 1.5, "spread": NaN, "worst": -Infinity}'],
  ['a byte order mark', '\uFEFF{"loss": 15e-1}'],
])('reads a metric with %s', (_, stdout) => {
  expect(readJson(stdout)).toMatchObject({ metric: 1.5 })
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
  expect(readJson(`{"loss":1}\n${line}\n`)).toEqual({
    problem: expect.stringContaining(`last line was: ${line}`),
  })
})

test('says so when nothing was printed', () => {
  expect(readJson('\n')).toEqual({ problem: expect.stringContaining('printed nothing') })
})

test('reads any finite number after any log', () => {
  const property = fc.property(
    fc.string({ unit: 'binary' }),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    (log, loss) => {
      expect(readJson(`${log}\n${JSON.stringify({ loss })}\n`)).toEqual({ metric: loss + 0, others: {} })
    },
  )
  return fc.assert(property, { seed: 1 })
})

test('the other numbers of the last line are recorded', () => {
  expect(readJson('{"step":3,"loss":1.5,"note":"ok"}')).toEqual({ metric: 1.5, others: { step: 3 } })
})

test.each([
  [
    'a summary block',
    'step 1 | loss: 9.1\r---\nloss:          1.500000\npeak_vram_mb:  45060.2\ndevice: cuda\n',
    { peak_vram_mb: 45060.2 },
  ],
  ['METRIC lines', 'METRIC total_µs=12\r\nMETRIC loss=15e-1\r\ndone\r\n', { total_µs: 12 }],
  ['both, of which METRIC wins', 'METRIC loss = +1.5\nloss: 7\n', {}],
  ['a value for each epoch', '\uFEFFloss: 3\nloss: 2\nloss:1.5', {}],
  ['a name that ends the same', 'loss: 1.5\nval_loss: -2', { val_loss: -2 }],
])('reads %s', (_, stdout, others) => expect(readLines(stdout)).toEqual({ metric: 1.5, others }))

test.each(['nan', 'inf', '1e999', '', '12 of 30', '0x10'])(
  'a last line of "loss: %s" is no score',
  (value) => {
    expect(readLines(`loss: 1\nloss: ${value}\n`)).toEqual({
      problem: expect.stringContaining(`its value was: ${value}`),
    })
  },
)

test('the wrong parser names the right one', () => {
  expect(readJson('loss: 1.5\n')).toEqual({ problem: expect.stringContaining('metric-lines-v1') })
})

test('a line may have a unit, and an ambiguous number is refused with its line', () => {
  expect(readLines('loss: 12 ms ± 1 ms\nheap: 3 MB')).toEqual({
    metric: 12,
    unit: 'ms',
    others: { 'heap (MB)': 3 },
  })
  expect(readLines('loss: 1\nloss: 1,5').problem).toContain('more than one way: loss: 1,5')
})
