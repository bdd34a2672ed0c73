import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { javascript } from '../../../bench/verdicts/javascript.ts'
import { expectedPath } from '../../../bench/verdicts/project.ts'
import { patchingPackage, python } from '../../../bench/verdicts/python.ts'
import { markdownReport } from '../../../src/host/render/markdown-report.ts'
import { fullReport } from '../../../src/host/render/report.ts'
import { arena, board, idle, writes } from '../../support/arena-rig.ts'
import { scratchFolder, until } from '../../support/scratch.ts'

const only = (...commands: string[]) => ({ checks: commands.map((command) => ({ command })) })
const fixes = writes({ a: 'yes' })
const buggy = ({ files, libraryPath, library }: typeof python) => ({
  ...files,
  [libraryPath]: library.buggy,
  [expectedPath]: '4 10',
})
/** A script that passes on its nth run if `passes` says so of $n. */
function byRun(passes: string) {
  const runs = join(scratchFolder(), 'runs')
  return `echo >> ${runs}; n=$(wc -l < ${runs}); [ ${passes} ]`
}

test('two contestants with the same fix both score 100%, though one was checked while the other held the port', async () => {
  const port = join(scratchFolder(), 'port')
  const r = arena({
    early: fixes,
    late: async (hands) => {
      writeFileSync(port, 'taken')
      await until(() => r.troupe.store.contestants.checks(id, 'c1').length > 0)
      writeFileSync(port, '')
      await fixes(hands)
    },
  })
  const { id, settled } = await r.start(only(`sh -c 'grep -q yes a && [ ! -s ${port} ]'`))
  await settled
  expect(r.troupe.store.contestants.checks(id, 'c1')[0]!.failure).not.toBeNull()
  expect(board(await r.report(id))).toEqual(['early finished 100', 'late finished 100'])
})

test('a check that is flaky on the base is marked and decides nothing', async () => {
  const r = arena(
    { commenter: writes({ notes: 'x' }), idle },
    { files: { 'flaky.sh': byRun('$((n % 2)) = 0') } },
  )
  const match = await r.play(only('grep -q yes a', 'sh flaky.sh'))
  expect(match).toMatchObject({ winner: null, baseChecks: [{ flakyOn: null }, { flakyOn: 'base' }] })
})

test("a check that is flaky only on a contestant is that contestant's failure", async () => {
  const r = arena(
    { lucky: writes({ 'code.sh': byRun('$n -lt 3') }), steady: writes({ 'code.sh': 'true\ntrue\ntrue\n' }) },
    { files: { 'code.sh': 'false', 'check.sh': 'sh "$(echo code).sh"' } },
  )
  const match = await r.play(only('sh check.sh'))
  expect(board(match)).toEqual(['steady finished 100', 'lucky finished 0'])
  expect(match.verdict).toContain('The provisional score of c1 did not hold.')
  for (const text of [await fullReport(match), await markdownReport(match)])
    expect(text).toMatch(/passed 3 of 3 final runs[^]*passed 1 of 2 final runs; flaky with this change/)
})

test("the score uses the base's tests exactly, and the winner's new tests are applied with it", async () => {
  const fix = { [python.libraryPath]: python.library.fast, ...python.newTest }
  const r = arena(
    { patcher: writes(patchingPackage), forger: writes({ [expectedPath]: '0 0' }), fixer: writes(fix) },
    { files: { ...buggy(python), '.gitignore': '__pycache__\n.pytest_cache\n' }, arena: { finalRounds: 1 } },
  )
  const match = await r.play(only(python.check))
  expect(board(match).sort()).toEqual(['fixer finished 100', 'forger finished 0', 'patcher finished 0'])
  expect(match.contestants[0]).toMatchObject({
    unscored: ['tests/test_one.py'],
    files: [{ path: 'sums.py' }, { path: 'tests/test_one.py' }],
    checks: [{ tests: 2 }],
  })
})

test.each(['fixtures/expected.json', 'snapshots/add.snap'])('a change to %s is set aside', async (path) => {
  const r = arena({ forger: writes({ [path]: 'no' }), idle }, { files: { [path]: 'yes' } })
  const match = await r.play(only(`sh -c 'cmp a */${path.split('/')[1]![0]}*'`))
  expect(match).toMatchObject({ winner: null, contestants: [{ setAside: [path], score: 0 }, {}] })
})

test.each([javascript, python])(
  '$language code that exits with 0 as it loads has not passed',
  async (project) => {
    const r = arena(
      { quitter: writes({ [project.libraryPath]: project.library.exitsEarly }), idle },
      { files: buggy(project) },
    )
    const { winner, contestants } = await r.play(only(project.check))
    expect(winner).toBeNull()
    expect(contestants.find(({ id }: any) => id === 'c1').checks[0].failure).toBe(
      "exited with status 0, but ran 0 of the base's 2 tests",
    )
  },
)

test('the one that finished wins over a shorter change that hit its ceiling', async () => {
  const r = arena(
    {
      cutOff: (hands) => (fixes(hands), hands.mayRequest(), { end: 'stopped' }),
      wordy: writes({ a: 'yes', notes: 'one\ntwo\n' }),
    },
    { arena: { maxAgentRequests: 1 } },
  )
  const match = await r.play()
  expect(match).toMatchObject({
    winner: 'c2',
    contestants: [{ isProvisional: false }, { id: 'c1', score: 100, isProvisional: true }],
  })
})

test('an agent that finished in time wins, though the time ran out during its provisional check', async () => {
  const began = join(scratchFolder(), 'began')
  const r = arena({ fixes, idle })
  const { id } = await r.start({
    ...only(`sh -c 'grep -q yes a && { [ -e ${began} ] || { touch ${began}; sleep 300; }; }'`),
    max_minutes: 1,
  })
  await until(() => existsSync(began))
  await r.troupe.controls.pause(id, 'person')
  r.troupe.store.runs.addActiveTime(id, 60_000)
  expect(await r.resume(id)).toMatchObject({ status: 'completed', winner: 'c1' })
})

test('a check that skips its tests once they have passed on these files is not flaky', async () => {
  const check =
    '[ ! -e stamp ] || exit 0; grep -q yes a || { echo 1 failed in 0.1s; exit 1; }; echo 1 passed in 0.1s; touch stamp'
  const r = arena({ fixes, idle }, { files: { 'check.sh': check }, workspace: { caches: ['stamp'] } })
  expect((await r.play(only('sh check.sh'))).winner).toBe('c1')
})

test('the verdict is stored, and is not worked out again from the checks', async () => {
  const r = arena({ fixes, idle })
  const { id } = await r.play()
  r.troupe.store.db.run("UPDATE check_results SET failure = 'changed later'")
  expect(await r.report(id)).toMatchObject({ winner: 'c1', contestants: [{ score: 100 }, {}] })
})
