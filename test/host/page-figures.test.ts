import { expect, test } from 'vitest'
import { pagesOf } from '../../src/actors/work/command-log.ts'
import { change, dollars, figure } from '../../src/ui/format.ts'
import { numberOf } from '../../src/ui/forms/typed-values.ts'

test("the page's figures have the report's digits, so a small gain shows", () => {
  expect([figure(0.997903), figure(0.997896)]).toEqual(['0.997903', '0.997896'])
  expect([change(1, 0.9997), change(7, 5), change(-10, -9)]).toEqual(['-0.03%', '-28.6%', '+10%'])
})

test.each([
  [999.9999, '999.9999'],
  [1000, '1,000'],
  [1234567.891, '1,234,567.9'],
  [-0.0000123, '-1.23e-5'],
  [-0.004, '-0.004'],
  [-0, '0'],
])('%d is shown as %s', (value, text) => {
  expect(figure(value)).toBe(text)
})

test('only a cost of nothing is shown as nothing', () => {
  expect([0, 0.000012, 0.0123, 12.3, null].map(dollars)).toEqual([
    '$0.00',
    '$0.000012',
    '$0.0123',
    '$12.30',
    '–',
  ])
})

test.each([
  [' 32,000 ', 'whole', 32_000],
  ['３２０００', 'whole', 32_000],
  ['$0.05', 'decimal', 0.05],
  ['1,500.25', 'decimal', 1500.25],
  ['−1e3', 'decimal', -1000],
  ['', 'decimal', undefined],
] as const)('a typed %j, as a %s number, is %d', (text, kind, value) => {
  expect(numberOf(text, kind)).toBe(value)
})

test.each([
  ['0,050', 'decimal'],
  ['1,500', 'decimal'],
  ['0,050', 'whole'],
  ['32.000', 'whole'],
  ['1 500', 'whole'],
  ['64k', 'whole'],
  ['0x10', 'whole'],
  ['1e999', 'decimal'],
  ['$', 'decimal'],
] as const)('a typed %j is not taken for a %s number', (text, kind) => {
  expect(numberOf(text, kind)).toBe(text)
})

test.each([
  ['no text', '', 1],
  ['short lines', 'a line\n'.repeat(12_000), 3],
  ['one long line', `x${'😀'.repeat(30_000)}`, 2],
])('the pages of a log with %s hold all of it, and split no character', (_, text, count) => {
  const pages = pagesOf(text)
  expect([pages.length, pages.join('') === text]).toEqual([count, true])
  expect(pages.filter((page) => !page.isWellFormed())).toEqual([])
})
