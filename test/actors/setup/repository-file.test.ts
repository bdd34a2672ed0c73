import { join } from 'node:path'
import { expect, test } from 'vitest'
import { repositorySchema } from '../../../scripts/build/repository-schema.ts'
import { projectRoot } from '../../../scripts/harness/dsh.ts'
import { createRepository, type Files } from '../../../scripts/harness/repository.ts'
import { parseConfig, visibly } from '../../../src/actors/runs/setup/repository-file.ts'
import { starterFile } from '../../../src/actors/runs/setup/starter-file.ts'
import { findRepository } from '../../../src/actors/workspace/repository.ts'
import { scratchFolder } from '../../support/scratch.ts'

const evaluator = `research:
  evaluatorRegistrations:
    - id: a
      command: node
      metricName: ms
      metricDirection: minimize
      evaluatorFiles: []
`

test.each([
  [
    `${evaluator}      sandbox: false`,
    'f:8: research.evaluatorRegistrations.0.sandbox: troupe.yml cannot turn',
  ],
  ['\nworkspace:\n  sandbox: false', 'f:3: workspace.sandbox: troupe.yml cannot turn'],
  [
    `${evaluator}      environment:\n        LD_PRELOAD: x.so`,
    'f:9: research.evaluatorRegistrations.0.environment.LD_PRELOAD',
  ],
  [
    `${evaluator}      metricPattern: took`,
    'f:8: research.evaluatorRegistrations.0.metricPattern: Put the value in a group',
  ],
  [`${evaluator}      gate: []`, 'f:8: research.evaluatorRegistrations.0.gate: There is no such field'],
  [
    evaluator.replace('      command: node\n', ''),
    'f:3: research.evaluatorRegistrations.0.command: Fill this in',
  ],
  [
    evaluator + evaluator.split('\n').slice(2).join('\n'),
    'f:8: research.evaluatorRegistrations.1.id: Another',
  ],
  [`${evaluator}  gitExecutable: ./git`, 'f:8: research.gitExecutable cannot be set here'],
  ['arena: {}\nnotify:\n  command: x', 'f:2: notify cannot be set here'],
  ['arena:\n  checks:\n    - command: a && b', 'f:3: arena.checks.0.command: "a && b" uses'],
  ['workspace:\n  setup: !!js process.exit()', 'f:2: Unresolved tag'],
  ['workspace:\n  copy: [a]\n  copy: [b]', 'f:3: Map keys must be unique'],
  ['arena:\n  protectedGlobs:\n    - *.test.js', 'f:3: Unresolved alias'],
  ['- a list', 'f:1: This is the wrong kind of value'],
])('%j is refused with its line', (text, cause) => {
  expect(() => parseConfig(text, 'f')).toThrow(cause)
})

test("a key that is left out has no default, so the person's config applies", () => {
  expect(parseConfig('# Nothing yet.\n', 'f')).toEqual({ research: {}, arena: {}, workspace: {} })
  expect(parseConfig('workspace: { caches: [out] }', 'f').workspace).toEqual({ caches: ['out'] })
})

test('what a screen would hide is written out', () => {
  expect(visibly('a\u001B[2K\r\u202Eb\n\t中')).toBe('a\\u{1b}[2K\\u{d}\\u{202e}b\n\t中')
})

test('the schema that is shipped is up to date', async () => {
  await expect(repositorySchema()).toMatchFileSnapshot(join(projectRoot, 'troupe.schema.json'))
})

test.each<[Files, string[], string[]]>([
  [
    { 'package.json': '{"scripts": {"test": "ava", "bench:parse": "x"}}', 'pnpm-lock.yaml': '' },
    ['pnpm test'],
    ['pnpm run bench:parse'],
  ],
  [
    { 'pyproject.toml': '', 'tests/test_a.py': 'def test_sort(benchmark):\n  pass' },
    ['python3 -m pytest'],
    ['python3 -m pytest tests/test_a.py::test_sort --benchmark-json benchmark.json'],
  ],
  [
    { 'Cargo.toml': '', 'benches/fib.rs': 'c.bench_function("fib 20", f)' },
    ['cargo test'],
    ['cargo bench --bench fib -- ^fib 20$'],
  ],
  [
    { 'go.mod': '', 'p/a_test.go': 'func BenchmarkA(b *testing.B) {}' },
    [expect.stringContaining('go test ./...')],
    [expect.stringContaining('go test -run ^$ -bench ^BenchmarkA$ ./p')],
  ],
  [{ 'setup.py': '', 'tests/test_a.py': '' }, ['python3 -m unittest discover -s tests'], []],
  [{ Makefile: 'CC := cc\ncheck: all\nbench:\n' }, ['make check'], ['make bench']],
  [{ 'package.json': 'not JSON' }, [], []],
])('init finds the tests and benchmarks of %j', async (files, checks, benchmarks) => {
  const root = createRepository(scratchFolder(), files)
  const text = await starterFile(await findRepository(root, { executable: 'git', timeoutMs: 60_000 }))
  const { arena, research } = parseConfig(text, 'f')
  expect(arena.checks?.map(({ command }) => command) ?? []).toEqual(checks)
  expect(research.evaluatorRegistrations!.map(({ command, args }) => [command, ...args].join(' '))).toEqual(
    benchmarks,
  )
})
