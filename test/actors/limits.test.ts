import { expect, test } from 'vitest'
import { toyRequest } from '../../scripts/harness/toy.ts'
import { parseArguments } from '../../src/actors/base/validate.ts'
import { matchRequestSchema } from '../../src/actors/workflows/arena/request.ts'
import { researchRequestSchema } from '../../src/actors/workflows/research/request.ts'

const text = (length: number) => 'x'.repeat(length)
const research = (change: object) => () =>
  parseArguments(researchRequestSchema, { ...toyRequest, ...change }, 'it')
const match = (change: object) => () =>
  parseArguments(matchRequestSchema, { objective: 'Fix', ...change }, 'it')

test.each([
  [research({ objective: text(5e6) }), 'It has 5000000 characters. Give at most 100000.'],
  [match({ objective: text(100_001) }), 'Give at most 100000.'],
  [research({ run_tag: text(300) }), 'Give at most 100.'],
  [research({ constraints: [text(10_001)] }), 'Give at most 10000.'],
  [research({ mutable_globs: Array(201).fill('a') }), 'Give at most 200.'],
  [match({ checks: [{ command: 'true', weight: 1e308 }] }), 'Give a weight from'],
  [match({ checks: Array.from({ length: 201 }, () => ({ command: 'true' })) }), 'Give at most 200 checks.'],
])('a request past a limit is refused, and told the limit: %#', (parse, message) => {
  expect(parse).toThrow(message)
})

test('a request at the limits is taken', () => {
  expect(research({ objective: text(100_000), run_tag: text(100) })()).toMatchObject({ run_tag: text(100) })
})
