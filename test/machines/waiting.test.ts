import { expect, test } from 'vitest'
import { isWorthRetrying, retryDelayMs } from '../../src/machines/lifecycle/waiting.ts'

test('the delay doubles up to 30 s, and Retry-After can only lengthen it', () => {
  expect([1, 2, 5, 6, 900].map((tries) => retryDelayMs(tries))).toEqual([1000, 2000, 16_000, 30_000, 30_000])
  expect([retryDelayMs(1, 90_000), retryDelayMs(6, 5)]).toEqual([90_000, 30_000])
})

test.each([
  ['INSUFFICIENT_SYSTEM_RESOURCE', true, true],
  ['TRANSPORT', true, true],
  ['EMPTY_RESPONSE', true, false],
  ['MALFORMED_RESPONSE', true, false],
  ['AUTH', false, false],
  ['CONTEXT_WINDOW_EXCEEDED', false, false],
])('%s is retried at first: %s, and after 100 tries: %s', (code, atFirst, later) => {
  expect([0, 100].map((tries) => isWorthRetrying({ code, message: '' }, tries))).toEqual([atFirst, later])
})
