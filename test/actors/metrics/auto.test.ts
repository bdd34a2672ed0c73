import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { inUnit } from '../../../src/actors/work/metrics/read.ts'
import { inEnglish } from '../../../src/machines/base/message.ts'
import { reader } from '../../support/metrics.ts'

const read = (metricName: string, output: string, source = {}) => reader({ metricName, ...source })(output)
const valueIn = (...args: Parameters<typeof read>) => {
  const { metric, unit, problem } = read(...args)
  return problem ?? [metric, unit].filter((part) => part !== undefined).join(' ')
}

test.each([
  ['took', 'took 248.1 ms', '248.1 ms'],
  ['ms', 'Parsed 300 files, took 248.1 ms.', '248.1 ms'],
  ['ms', 'took 1 min 5 s', '65 s'],
  ['ms', 'took 248.1 ms ± 3.0 ms', '248.1 ms'],
  ['ms', 'warm-up took 9 ms\nms: 12\ndone in 3 s', '12'],
  ['ms', 'start\n{"ms": 12}\ndone\n', '12'],
  ['ms', '{ ms: 12, ok: true }', '12'],
  ['ms', 'RESULT {"ms": 12}', '12'],
  ['ms', '{\n  "stats": {\n    "ms": 12\n  }\n}\nbye', '12'],
  ['time', '{"time": "1.5"}', '1.5'],
  ['time', '{"time": "1.5 s"}', '1.5 s'],
  ['value', '[{"name": "parse", "unit": "ms", "value": 3}]', '3 ms'],
  ['b.mean', '[{"name": "a", "mean": 1}, {"name": "b", "mean": 2}]', '2'],
  ['loss', "{'loss': 0.9, 'epoch': 1.0}\n{'loss': 0.5, 'done': True}", '0.5'],
  ['loss', 'step 1 loss 0.9 lr 0.1\nstep 2 loss 0.5 lr 0.1', '0.5'],
  ['loss', 'Epoch 1/2 - 9s - loss: 0.9 - acc: 0.1\nEpoch 2/2 - 950ms - loss: 0.5 - acc: 0.2', '0.5'],
  [
    'loss',
    ' 50%|█ | 1/2 [00:01<00:01, 1.0it/s, loss=0.9]\r100%|██| 2/2 [00:03<00:00, 1.5s/it, loss=0.5]',
    '0.5',
  ],
  ['loss', 'step 9 loss: 0.1\nloss: 0.5 acc: 0.9\nval_loss: 7', '0.5'],
  ['loss', 'step 1 loss=2.5\nstep 2 loss 0.3', '0.3'],
  ['loss', '2026-12-01 10:00:00,120 [INFO] loss: 0.9\n2026-12-02 10:00:01,120 [WARN] loss: 0.5', '0.5'],
  ['time', 'time: 1 minute, 55 seconds', '115 s'],
  ['rate', 'rate: 1.2 million ops/s', '1.2 million'],
  ['memory', 'memory: 900 kb used', '900 kb'],
  ['accuracy', 'accuracy: 0.9 on the test set', '0.9'],
  ['ops/sec', 'parse x 12,345 ops/sec ±1.2% (90 runs sampled)', '12345 ops/sec'],
  ['parse time', 'parse time: 5 ms\nformat time: 7 ms', '5 ms'],
  ['time', 'time: 248 ± 3 ms', '248 ms'],
  ['real', 'real\t1m3.250s', '63.25 s'],
  ['score', '\u001B[32mscore\u001B[0m = −1.5e-3', '-0.0015'],
  ['rate', 'rate: 1.2M ops/s', '1200000 ops/s'],
  ['ops/sec', 'parse x 1,234,567 ops/sec ±1.2% (90 runs sampled)', '1234567 ops/sec'],
  ['耗时', '耗时：１２ 毫秒', '12 毫秒'],
  ['p99 (ms)', 'p99 (ms): 1,234.5', '1234.5'],
])('%s in %j is %s', (name, output, value) => {
  expect(valueIn(name, output)).toBe(value)
})

test.each(['1,234', '1,5', '1.234,5', '1 234', '1:02', '12/30', '10-12', '1.2.3'])(
  '%s is refused with its line',
  (number) => {
    for (const name of ['took', 'ms'])
      expect(valueIn(name, `took 5 ms\ntook ${number} ms`)).toContain(`more than one way: took ${number} ms`)
  },
)

test.each([
  'loss: nan',
  'loss inf',
  'step 2 loss +Inf',
  'loss None',
  '{"loss": NaN}',
  '{"loss": null}',
  "{'loss': nan}",
  'loss: 0x10',
  'loss:',
])('a last value of %j is never replaced by an earlier one', (line) => {
  const earlier = line.replace(/nan|\+?[iI]nf|NaN|None|null|0x10|(?<=:)$/, '1')
  expect(valueIn('loss', `${earlier}\n${line}`)).toContain('is no finite number')
})

test.each([
  ['time', 'parse time: 5\nformat time: 7'],
  ['mean', '{"results": [{"mean": 1}, {"mean": 2}]}'],
  ['ms', '{"name": "a", "ms": 1}\n{"name": "b", "ms": 2}'],
  ['ms', 'min 3 ms, max 9 ms'],
  ['time', '[small] time: 5 ms\n[large] time: 70 ms'],
  ['time', 'size 10 time: 5 ms\nsize 1000 time: 70 ms'],
  ['ms', '{"bench": "parse", "ms": 5}\n{"bench": "format", "ms": 70}'],
  ['accuracy', 'accuracy: 0.1\ntest accuracy: 0.9'],
  ['ns/op', 'BenchmarkA-2 100 5 ns/op\nBenchmarkB-2 100 7 ns/op'],
])('%s is not chosen among the different things in %j', (name, output) => {
  expect(valueIn(name, output)).toContain('for 2 different things')
})

test('a metric that is missing is answered with the numbers that are there', () => {
  expect(valueIn('speed', 'took 3 ms\nheap=4 MB\n{"stats": {"mean": 5}}\nline 7 of prose')).toBe(
    "The evaluator's output has no speed. It has these numbers:\n  took: 3 ms\n  heap: 4 MB\n  stats.mean: 5",
  )
})

test("a table's rows are shown, and a pattern reads one", () => {
  const row = "│ 0 │ 'parse' │ '5382.2 ± 0.09%' │ 185797 │"
  expect(valueIn('parse', `┌───┐\n${row}`)).toContain(`can pick one:\n  ${row}`)
  expect(valueIn('ns', row, { metricPattern: "'parse' +│ '(.)" })).toBe('5382.2')
})

test('stderr is read only if stdout lacks the name', () => {
  const stderr = 'loss: 2'
  expect([reader({})('', { stderr }).metric, reader({})('loss: 1', { stderr }).metric]).toEqual([2, 1])
})

test('a pattern cannot lose a unit, or take a part of a number', () => {
  const by = (metricPattern: string, output: string) => valueIn('time', output, { metricPattern })
  expect(by(String.raw`took ([\d.]+)`, 'took 9 ms\r\ntook 1.2 s\r\n')).toBe('1.2 s')
  expect(by(String.raw`(a|b) (?<value>\S+)`, 'a 3')).toBe('3')
  expect(by(String.raw`(\d+) ms`, 'took 1,234 ms')).toContain('more than one way')
  expect(by(String.raw`(\d+) ms`, 'took 12.5 ms')).toContain('more than one way')
  expect(by('spent (.*)', 'took 3 ms')).toContain('took: 3 ms')
})

const converted = (metric: number, unit: string | null, first: string | null | undefined, keys = {}): any =>
  inEnglish(inUnit({ metricName: 'time', ...keys }, { metric, unit, others: {} }, first))

test.each([
  [1.2, 's', 'ms', 1200],
  [0.1, 'secs', 'us', 100_000],
  [2, 'minutes', 'μs', 120_000_000],
  [1, 'MiB', 'kB', 1048.576],
  [2, 'µs/op', 'ns/op', 2000],
  [3, 'ops/ms', 'ops/sec', 3000],
  [5, 'Melem/s', 'Kelem/s', 5000],
  [1, 'point', 'points', 1],
])('%d %s in %s is %d', (value, unit, first, expected) => {
  expect(converted(value, unit, first)).toMatchObject({ metric: expected, unit: first })
})

test.each([
  ['MB', 'ms'],
  ['it/s', 's/it'],
  ['m', 's'],
  ['days', 'fortnights'],
  ['%', null],
  [null, 'ms'],
])('%s is never compared with %s', (unit, first) => {
  expect(converted(5, unit, first)).toEqual({ problem: expect.stringMatching(/cannot be|no unit/) })
})

test("the first value is put in metricUnit, or in the unit of the metric's name", () => {
  expect(converted(2, 's', undefined, { metricName: 'ms' })).toMatchObject({ metric: 2000, unit: 'ms' })
  expect(converted(2, 's', undefined, { metricUnit: 'ms' })).toMatchObject({ metric: 2000, unit: 'ms' })
})

test('any output gives a finite value or a problem', () => {
  const pieces = fc.constantFrom(
    'ms',
    'loss',
    ':',
    ' ',
    '\n',
    '{',
    '}',
    '[',
    ']',
    '"',
    '1',
    '.',
    ',',
    'e9',
    's',
    '/',
    '±',
    'constructor',
  )
  const property = fc.property(
    fc.array(pieces, { maxLength: 25 }),
    fc.constantFrom('ms', 'loss'),
    (all, name) => {
      const { metric, problem } = read(name, all.join(''))
      expect(Number.isFinite(metric)).toBe(problem === undefined)
    },
  )
  return fc.assert(property, { seed: 1, numRuns: 2000 })
})
