import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { markdownReport } from '../../../src/host/render/markdown-report.ts'
import { fullReport } from '../../../src/host/render/report.ts'
import { arena, idle, writes } from '../../support/arena-rig.ts'
import { linesOf, scratchFolder, until } from '../../support/scratch.ts'
import {
  expects,
  firstSpaceOnly,
  ranking,
  right,
  slugArena,
  statuses,
  strongTest,
  withSlug,
} from '../../support/slug.ts'

test('a right contestant beats a shorter wrong one and an idle one, and the reports show why', async () => {
  const r = slugArena({ idle, wrong: firstSpaceOnly(), longer: right(3), shorter: right(2) })
  const match = await r.play()
  expect(ranking(match)).toEqual(['shorter', 'longer', 'wrong', 'idle'])
  expect(match).toMatchObject({ winner: 'c4', basis: 'crossTests', tied: ['c4', 'c3'] })
  expect(match.grounds).toContain('c4, c3 are tied, and the smaller change was taken.')
  for (const text of [await fullReport(match), await markdownReport(match)])
    expect(text).toMatch(/c2 fails the tests of c3[^]*AssertionError: slug 'a b c' gave a-b c/)
  const { log } = match.crossTests.sets[1].cells.find(({ code }: any) => code === 'c2')
  expect(readFileSync(join(match.logs, log), 'utf8')).toContain('gave a-b c')
})

test('writing no tests gains nothing, and costs nothing', async () => {
  const match = await slugArena({
    wrong: firstSpaceOnly({}),
    tested: right(3),
    untested: right(2, {}),
  }).play()
  expect(ranking(match)).toEqual(['untested', 'tested', 'wrong'])
})

test('tests that the base passes, or that fail on their own code, are no evidence', async () => {
  const match = await slugArena({
    idle,
    vacuous: right(2, { 'test/more.sh': expects('greet', 'hello') }),
    failing: firstSpaceOnly(strongTest),
  }).play()
  expect(statuses(match)).toEqual(['c2 passesOnBase', 'c3 failsOnOwnCode'])
  expect([match.winner, ranking(match).at(-1)]).toEqual([null, 'idle'])
})

test('a set that needs a private name is void, and one that needs a name from the task is not', async () => {
  const entry = (code: string, name: string) =>
    writes({
      'text.mjs': code,
      'slug.test.mjs': `import { ${name} } from './text.mjs'\nif (!${name}) throw 1\n`,
    })
  const r = arena(
    {
      secretive: entry('export const helper = 1\n', 'helper'),
      open: entry('\nexport const slug = 1\n', 'slug'),
    },
    { files: { 'text.mjs': '' }, arena: { finalRounds: 1 } },
  )
  const match = await r.play({ objective: 'Add slug()', checks: [{ command: 'node --test' }] })
  expect([statuses(match), match.winner]).toEqual([['c1 void', 'c2 evidence'], 'c2'])
})

test('those who agree on a changed expectation rank first, with no winner, and weakening a test gains nothing', async () => {
  const says = (word: string, check: string) =>
    writes({ 'text.sh': `greet() { echo ${word}; }\n`, 'test/greet.sh': check })
  const r = slugArena({
    idle,
    weakener: says('bye', 'true'),
    one: says('hi', expects('greet', 'hi')),
    other: says("'hi'", `\n${expects('greet', 'hi')}`),
  })
  const match = await r.play()
  expect(match).toMatchObject({ winner: null, changedExpectations: ['c3', 'c4'] })
  expect(ranking(match)).toEqual(['one', 'other', 'idle', 'weakener'])
  expect(await fullReport(match)).toMatch(/\+.*= "hi"[^]*apply r-\w+ c3 --include-set-aside/)
  expect((await r.troupe.results.applyInDetail(match.id, { name: 'c3', dryRun: true })).setAside).toEqual([
    'test/greet.sh',
  ])
})

test('one that breaks a test and edits it loses to one that breaks nothing', async () => {
  const breaker = writes({
    'text.sh': withSlug('s/ /-/g').replace('hello', 'hi'),
    'test/greet.sh': expects('greet', 'hi'),
  })
  expect(await slugArena({ breaker, careful: right() }).play()).toMatchObject({
    winner: 'c2',
    changedExpectations: [],
  })
})

test('identical code and tests run once, also across a pause', async () => {
  const log = join(scratchFolder(), 'log')
  const tests = {
    ...strongTest,
    'test/a-log.sh': `cksum < text.sh >> ${log}; [ "$(wc -l < ${log})" != 2 ] || sleep 300`,
  }
  const r = slugArena({ one: right(2, tests), twin: right(2, tests) })
  const { id } = await r.start()
  await until(() => linesOf(log).length === 2)
  await r.troupe.controls.pause(id, 'person')
  expect(await r.resume(id)).toMatchObject({ winner: 'c1', tied: ['c1', 'c2'] })
  // On the code, and on the base before the pause and after it.
  expect(linesOf(log)).toHaveLength(3)
  expect(r.troupe.store.contestants.checks(id, 'c2').map(({ round }) => round)).toEqual([0])
})

test('a leader that passes a set only once has failed it', async () => {
  const runs = join(scratchFolder(), 'runs')
  const lucky = writes({
    'text.sh': `greet() { echo hello; }\nslug() { [ -e ${runs} ] || echo a-b-c; touch ${runs}; }\n`,
  })
  expect((await slugArena({ lucky, steady: right() }, { arena: { finalRounds: 2 } }).play()).winner).toBe(
    'c2',
  )
})

test('cross-tests that do not fit in the time count for nothing', async () => {
  const r = slugArena({ one: right(), waits: ({ untilStopped }) => untilStopped() })
  const { id } = await r.start({ max_minutes: 1 })
  await until(() => r.troupe.store.contestants.end(id, 'c1'))
  await r.troupe.controls.pause(id, 'person')
  r.troupe.store.runs.addActiveTime(id, 130_000)
  expect(await r.resume(id)).toMatchObject({ winner: null, crossTests: { isCutShort: true } })
})

test('setup runs again for a contestant that changed its dependencies', async () => {
  const adds = writes({
    'pyproject.toml': '[project]\ndependencies = ["yes"]\n\n[tool.pytest]\naddopts = "-k none"\n',
  })
  const r = arena(
    { adds, idle },
    {
      files: { 'pyproject.toml': '[project]\n', '.gitignore': 'installed' },
      workspace: { setup: 'cp pyproject.toml installed' },
    },
  )
  const match = await r.play({ checks: [{ command: 'grep -q yes installed' }] })
  expect(r.troupe.store.contestants.checks(match.id, 'c1')[0]).toMatchObject({ round: 0, failure: null })
  await r.troupe.results.apply(match.id)
  expect(r.read('pyproject.toml').trim()).toBe('[project]\ndependencies = ["yes"]')
})

test.each([
  [
    'a bug that shows as a missing method',
    'export const day = () => new Date(0)',
    'day().getTime()',
    'evidence',
  ],
  ['a private method', 'export const day = () => ({ inner() {} })', 'day().inner()', 'void'],
])('a set that fails on %s', async (_, code, call, status) => {
  const r = arena(
    {
      tested: writes({ 'day.mjs': code, 'day.test.mjs': `import { day } from './day.mjs'\n${call}` }),
      rival: writes({ 'day.mjs': 'export const day = () => 0' }),
    },
    { arena: { finalRounds: 1 } },
  )
  const match = await r.play({ objective: 'Add day() to day.mjs', checks: [{ command: 'node --test' }] })
  expect(statuses(match)).toEqual([`c1 ${status}`])
})

test('a stricter edit of a test does not cost its author', async () => {
  const edits = (code: string, input: string, wanted: string) =>
    writes({ 'text.sh': withSlug(code), 'test/slug.sh': expects(`slug '${input}'`, wanted) })
  const weak = edits('s/ /-/', 'a b', 'a-b')
  const files = { 'text.sh': withSlug('s/ /_/g'), 'test/slug.sh': expects("slug 'a b'", 'a_b') }
  const match = await slugArena(
    { weak, twin: weak, strict: edits('s/ /-/g', 'a b c', 'a-b-c') },
    { files },
  ).play()
  expect(match.changedExpectations).toEqual(['c3', 'c1', 'c2'])
})

test('one that fails its own tests loses a tie', async () => {
  const weak = { 'test/slug.sh': expects("slug 'a b'", 'a-b') }
  expect(
    (await slugArena({ failing: firstSpaceOnly(strongTest), right: right(2, weak) }).play()).winner,
  ).toBe('c2')
})
