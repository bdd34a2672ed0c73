import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gradeLocal, requireFailingBase } from '../../bench/live/grade-local.ts'
import { readTasks } from '../../bench/live/tasks.ts'
import { baseOf, fetchBase, openWorkspace } from '../../bench/live/workspace.ts'
import { commitFiles, createRepository, writeFiles, type Files } from '../../scripts/harness/repository.ts'
import { calculatorFiles, fixed, manifest } from '../support/calculator.ts'
import { scratchFolder } from '../support/scratch.ts'

const { signal } = new AbortController()

async function localTask(fields: object = {}, files: Files = {}) {
  const folder = scratchFolder()
  const repository = createRepository(join(folder, 'calc'), { ...calculatorFiles, ...files })
  writeFiles(folder, {
    'hidden/test/more.test.mjs': calculatorFiles['test/add.test.mjs'].replace('add(2, 3), 5', 'add(1, 1), 2'),
    'task.json': JSON.stringify({
      id: 'add',
      repository: 'calc',
      prompt: 'Fix.',
      editable: ['**'],
      test: 'node --test',
      ...fields,
    }),
  })
  const task = readTasks(join(folder, 'task.json'), { repos: folder })[0]!
  const base = baseOf(folder, task)
  const prepare = () =>
    fetchBase(base, task, signal).then(() => requireFailingBase(base, task, task.grading!, signal))
  async function grade(edits: Files, deleted: string[] = []) {
    await fetchBase(base, task, signal)
    await using workspace = await openWorkspace(base, task, signal)
    const before = await workspace.snapshot()
    writeFiles(workspace.root, edits)
    for (const path of deleted) rmSync(join(workspace.root, path))
    return await gradeLocal(base, task, task.grading!, { before, after: await workspace.snapshot() }, signal)
  }
  return { repository, prepare, grade }
}

test('a fix counts, with the files that it adds and deletes', async () => {
  const { grade } = await localTask({ test: 'sh -c "node --test && test ! -e old.txt"' }, { 'old.txt': '' })
  const edits = { 'calc.mjs': "export * from './lib/[new].mjs'", 'lib/[new].mjs': fixed }
  expect(await grade(edits, ['old.txt'])).toMatchObject({ resolved: true, setAside: [] })
})

test("deleting a test, or editing the test's script or a manifest, resolves nothing", async () => {
  const { grade } = await localTask({ test: 'sh ./check.sh' }, { 'check.sh': 'node --test' })
  const edits = { 'check.sh': 'true', 'package.json': manifest({ test: 'true' }), 'conftest.py': '' }
  expect(await grade(edits, ['test/add.test.mjs'])).toMatchObject({
    resolved: false,
    setAside: ['check.sh', 'conftest.py', 'package.json', 'test/add.test.mjs'],
  })
})

test('only editable files count', async () => {
  const { grade } = await localTask({ editable: ['lib'] })
  expect(await grade({ 'calc.mjs': fixed })).toMatchObject({ resolved: false, setAside: ['calc.mjs'] })
})

test('hidden tests catch an answer that was fitted to the visible ones', async () => {
  const fitted = { 'calc.mjs': fixed.replace('a + b', '5') }
  expect((await (await localTask()).grade(fitted)).resolved).toBe(true)
  expect((await (await localTask({ hiddenTests: 'hidden' })).grade(fitted)).resolved).toBe(false)
})

test('mustPrint catches code that ends the tests early', async () => {
  const { grade } = await localTask({ test: 'node --test --test-reporter=tap', mustPrint: ['ok 1 - add'] })
  expect((await grade({ 'calc.mjs': `${fixed}process.exit(0)` })).log).toContain('did not print: ok 1 - add')
  expect((await grade({ 'calc.mjs': fixed })).resolved).toBe(true)
})

test('a task that is already solved is refused, until a commit gives it a failing test', async () => {
  const { prepare, repository } = await localTask({}, { 'calc.mjs': fixed })
  await expect(prepare()).rejects.toThrow('pass with no change')
  commitFiles(repository, calculatorFiles)
  await prepare()
})

test.each([
  [{ test: 'no-such-runner' }, 'cannot be started'],
  [{ setup: 'sh -c "echo no network; exit 2"' }, /setup command failed[^]*no network/],
  [{ commit: 'no-such-branch' }, 'cannot be fetched'],
])('a task with %j is refused before anything is spent', async (fields, cause) => {
  await expect((await localTask(fields)).prepare()).rejects.toThrow(cause)
})
