import { expect, test } from 'vitest'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { readTestReport } from '../../src/actors/work/test-reports/read.ts'
import { missingTests, testsRun } from '../../src/actors/work/test-reports/report.ts'
import { inEnglish } from '../../src/machines/base/message.ts'
import { scratchFolder } from '../support/scratch.ts'

const read = (stdout: string, worktree = '/', newFiles: string[] = []) =>
  readTestReport({ stdout, stderr: '', worktree, newFiles })

const rule = '-'.repeat(70)
const nodeSummary = (pass: number, fail: number) =>
  `ℹ tests ${pass + fail}\nℹ suites 0\nℹ pass ${pass}\nℹ fail ${fail}\nℹ cancelled 0\n`
const googleSummary = '[==========] 2 tests from 1 test suite ran. (0 ms total)\n'
const googleStart = '[==========] Running 2 tests from 1 test suite.\n'

// What each runner prints for two tests: when one fails, when both pass, and when the code exits as it loads.
test.each([
  ['node --test', nodeSummary(1, 1), nodeSummary(2, 0), nodeSummary(0, 0)],
  ['TAP', 'ok 1 - a\nnot ok 2 - b\n1..2\n', 'ok 1 - a\nok 2 - b\n1..2\n', '1..2\n'],
  [
    'Jest',
    'Test Suites: 1 failed, 1 total\nTests:       1 failed, 1 passed, 2 total\n',
    'Test Suites: 1 passed, 1 total\nTests:       2 passed, 2 total\n',
    '  ●  process.exit called with "0"\n',
  ],
  [
    'Vitest',
    ' Test Files  1 failed (1)\n      Tests  1 failed | 1 passed (2)\n',
    ' Test Files  1 passed (1)\n      Tests  2 passed (2)\n',
    '',
  ],
  ['Mocha', '  1 passing (6ms)\n  1 failing\n\n  1) sum:\n', '  2 passing (6ms)\n', ''],
  ['pytest', '1 failed, 1 passed in 0.02s\n', '2 passed in 0.01s\n', ''],
  [
    'unittest',
    `${rule}\nRan 2 tests in 0.001s\n\nFAILED (failures=1)\n`,
    `${rule}\nRan 2 tests in 0.000s\n\nOK\n`,
    '',
  ],
  [
    'Cargo',
    'running 2 tests\ntest a ... ok\ntest b ... FAILED\ntest result: FAILED. 1 passed; 1 failed; 0 ignored\n',
    'running 2 tests\ntest a ... ok\ntest b ... ok\ntest result: ok. 2 passed; 0 failed; 0 ignored\n',
    'running 2 tests\n',
  ],
  [
    'go test -v',
    '=== RUN   TestA\n--- PASS: TestA (0.00s)\n=== RUN   TestB\n--- FAIL: TestB (0.00s)\nFAIL\nFAIL\tm\t0.002s\n',
    '=== RUN   TestA\n--- PASS: TestA (0.00s)\n=== RUN   TestB\n--- PASS: TestB (0.00s)\nPASS\nok  \tm\t0.002s\n',
    'ok  \tm\t0.002s\n',
  ],
  [
    'CTest',
    '50% tests passed, 1 tests failed out of 2\n',
    '100% tests passed, 0 tests failed out of 2\n',
    'No tests were found!!!\n',
  ],
  [
    'GoogleTest',
    `${googleStart}${googleSummary}[  FAILED  ] 1 test\n`,
    googleStart + googleSummary,
    googleStart,
  ],
  ["a script's own line", '1 passed, 1 failed\n', '2 passed, 0 failed\n', ''],
])('with %s, a fix passes and an early exit does not', async (_, failing, passing, exited) => {
  const base = await read(failing)
  expect(testsRun(base!)).toBe(2)
  expect(missingTests(base, await read(passing), true)).toBeNull()
  expect(inEnglish(missingTests(base, await read(exited), true))).toBe(
    "exited with status 0, but ran 0 of the base's 2 tests",
  )
})

test.each([
  ['a test failed', '1 failed, 1 passed in 0.02s', 'its own report says that tests failed'],
  ['the code declared its failures expected', '2 xfailed in 0.02s', "ran 0 of the base's 2 tests"],
])('a status of 0 does not pass if %s', async (_, theirs, why) => {
  expect(inEnglish(missingTests(await read('2 failed in 0.02s'), await read(theirs), true))).toContain(why)
})

test('a command that passed on the base with a failing test may do so again', async () => {
  const report = await read('1 failed, 1 passed in 0.02s')
  expect(missingTests(report, report, false)).toBeNull()
})

test('a JUnit file that the check wrote is read, and a skipped test has not run', async () => {
  const worktree = scratchFolder()
  const reportWith = (second: string) => {
    const cases = `<testcase name="a"/><testcase name="b">${second}</testcase>`
    writeFiles(worktree, { 'report.xml': `<testsuites><testsuite>${cases}</testsuite></testsuites>` })
    return read('', worktree, ['report.xml'])
  }
  const base = await reportWith('<failure/>')
  expect(missingTests(base, await reportWith(''), true)).toBeNull()
  expect(inEnglish(missingTests(base, await reportWith('<skipped/>'), true))).toContain(
    "ran 1 of the base's 2 tests",
  )
})

test.each([
  ['the base printed no report', 'Segmentation fault', ''],
  ['a script words its success differently', '1 passed, 1 failed', 'All tests passed'],
  [
    "the base's second run was a retry",
    '1 failed, 1 passed in 0.02s\n1 failed in 0.01s',
    '2 passed in 0.01s',
  ],
  ['its retry passed', '1 failed in 0.02s', '1 failed in 0.02s\n1 passed in 0.01s'],
  ['more tests ran', '1 failed in 0.02s', '3 passed in 0.01s'],
])('an honest fix is not refused when %s', async (_, base, fixed) => {
  expect(missingTests(await read(base), await read(fixed), true)).toBeNull()
})
