import { expect, test } from 'vitest'
import { change, figure } from '../../src/ui/format.ts'

test("the page's figures have the report's digits, so a small gain shows", () => {
  expect([figure(0.997903), figure(0.997896)]).toEqual(['0.997903', '0.997896'])
  expect([change(1, 0.9997), change(7, 5), change(-10, -9)]).toEqual(['-0.03%', '-28.6%', '+10%'])
})
