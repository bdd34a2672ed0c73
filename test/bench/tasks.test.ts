import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readTasks } from '../../bench/live/tasks.ts'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { scratchFolder } from '../support/scratch.ts'

const instances = [1, 2].map((number) => ({
  instance_id: `acme__calc-${number}`,
  repo: 'acme/calc',
  base_commit: 'a'.repeat(40),
  problem_statement: 'Line one\r\nLine\u2028two',
  patch: 'The gold',
  FAIL_TO_PASS: '["test_add"]',
}))

function read(text: string, only?: string[]) {
  const folder = scratchFolder()
  writeFiles(folder, { tasks: text })
  return readTasks(join(folder, 'tasks'), { repos: '/mirrors/', only })
}

test.each([
  ['an array', JSON.stringify(instances)],
  ['an indented array with a BOM', `\uFEFF${JSON.stringify(instances, null, 2)}`],
  ['lines', instances.map((instance) => `${JSON.stringify(instance)}\r\n`).join('')],
  ['a page of rows', JSON.stringify({ rows: instances.map((row) => ({ row, truncated_cells: ['patch'] })) })],
])('instances are read from %s, without their answers', (_, text) => {
  const tasks = read(text)
  expect(tasks).toMatchObject(instances.map(({ instance_id: id }) => ({ id, source: '/mirrors/acme/calc' })))
  expect(JSON.stringify(tasks)).not.toMatch(/gold|test_add/)
  expect(read(text, ['acme__calc-2'])).toHaveLength(1)
})

test.each([
  ['PAR1\0', 'convert Parquet'],
  ['', 'no task at all'],
  [JSON.stringify([instances[0], instances[0]]), 'repeats acme__calc-1'],
  [JSON.stringify([{ ...instances[0], instance_id: '../a' }]), /Task 1[^]*instance_id/],
  [JSON.stringify({ rows: [{ row: instances[0], truncated_cells: ['problem_statement'] }] }), 'cut short'],
])('a wrong file is refused with its cause (%#)', (text, cause) => {
  expect(() => read(text)).toThrow(cause)
})
