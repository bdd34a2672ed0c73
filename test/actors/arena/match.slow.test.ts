import { spawn } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { writeFiles, type Files } from '../../../scripts/harness/repository.ts'
import { briefReport } from '../../../src/host/render/report.ts'
import { inEnglish } from '../../../src/machines/base/message.ts'
import { arena, board, checks, idle, writes } from '../../support/arena-rig.ts'
import { hang, type Move } from '../../support/rig.ts'
import { isAlive, linesOf, pidsIn, scratchFolder, until } from '../../support/scratch.ts'

test('ranks by weighted score, then the smaller diff, then the id, and shows what each fixed and broke', async () => {
  const r = arena(
    {
      breaker: writes({ a: 'yes', b: 'no' }),
      wordy: writes({ a: 'yes', notes: 'one\ntwo\n' }),
      neat: (hands) => (hands.write({ a: 'yes' }), 'Fixed a.'),
      twin: writes({ a: 'yes' }),
      idle,
    },
    { prices: { 'scripted/neat': { input: 1000, output: 2000, cacheRead: 500 } } },
  )
  const match = await r.play()
  expect(board(match)).toEqual([
    'neat finished 100',
    'twin finished 100',
    'wordy finished 100',
    'breaker finished 75',
    'idle finished 25',
  ])
  expect(match).toMatchObject({
    status: 'completed',
    baseScore: 25,
    winner: 'c3',
    reason: "c3 wins with 100%, against the base's 25%.",
  })
  expect(match.contestants[0]).toMatchObject({
    files: [{ path: 'a', added: 1, removed: 1 }],
    tokens: 100,
    costUsd: 0.1,
    message: 'Fixed a.',
  })
  expect(match.contestants[3]).toMatchObject({
    costUsd: null,
    checks: [{ change: 'fixed' }, { change: 'broke', failure: 'exited with status 1' }],
  })
  expect(r.git('status', '--porcelain')).toBe('')
  expect(r.git('branch', '--format=%(refname:short)')).toBe('main')
  expect(r.worktrees()).toEqual([])
})

test.each<[string, Record<string, Move>, Files, string]>([
  ['nobody improves', { idle, other: writes({ c: '' }) }, {}, 'cannot tell anyone from it'],
  [
    'the base passes everything',
    { idle, other: writes({ c: '' }) },
    { a: 'yes' },
    'already passes every check',
  ],
  ['everyone breaks something', { one: writes({ b: 'no' }), two: writes({ b: '' }) }, {}, 'scores below'],
  [
    'the best did not finish',
    {
      idle,
      other: (hands) => (
        hands.write({ a: 'yes' }),
        { end: 'providerFailed', failure: { code: 'INVALID_REQUEST', message: 'No.' } }
      ),
    },
    {},
    'did not finish',
  ],
])('there is no winner when %s, and the result says why', async (_, players, files, why) => {
  const r = arena(players, { files })
  const match = await r.play()
  expect(match).toMatchObject({ status: 'completed', winner: null, verdict: expect.stringContaining(why) })
  await expect(r.troupe.results.apply(match.id)).rejects.toThrow(/no winner[^]*Name a contestant: c1/)
  expect(await r.troupe.results.apply(match.id, { name: 'c2' })).toHaveLength(1)
})

test('a flaky check cannot crown an empty change', async () => {
  const seen = join(scratchFolder(), 'seen')
  const match = await arena({ idle, lazy: idle }).play({
    checks: [{ command: `sh -c '[ -e ${seen} ] || { touch ${seen}; exit 1; }'` }],
  })
  expect(board(match)).toEqual(['idle finished 0', 'lazy finished 0'])
})

test('a check that times out fails alone, and each check gets a clean checkout with its dependencies', async () => {
  const r = arena(
    { one: writes({ a: 'yes', 'dist/cheat': '' }), idle },
    { arena: { checkTimeoutMs: 1000 }, files: { '.gitignore': 'dist\nnode_modules' } },
  )
  writeFiles(r.root, { 'node_modules/dep/index.js': '' })
  const commands = [
    `sh -c 'touch litter; echo waiting; sleep 300'`,
    'test ! -e litter -a ! -e dist -a -e node_modules/dep/index.js',
    'grep -q yes a',
  ]
  const match = await r.play({ checks: commands.map((command) => ({ command })) })
  expect(match.contestants[0].checks).toMatchObject([
    { failure: 'timed out after 1 s', output: 'waiting' },
    { passed: true },
    { passed: true },
  ])
})

test.each([
  ['copied', {}],
  ['made by setup', { setup: `sh -c 'echo no > node_modules/client'` }],
])('what one check does to dependencies that were %s reaches no other check', async (_, workspace) => {
  const spoil = 'cp schema node_modules/client; touch node_modules/added; rm -r node_modules/dep'
  const check = `set -e; test -e node_modules/dep/a; test ! -e node_modules/added; if [ -e schema ]; then ${spoil}; fi`
  const r = arena(
    { honest: writes({ schema: 'yes\nyes\n' }), bystander: writes({ README: '' }) },
    { workspace, arena: { maxConcurrent: 1 }, files: { '.gitignore': 'node_modules' } },
  )
  writeFiles(r.root, { 'node_modules/client': 'no', 'node_modules/dep/a': '' })
  const commands = [`sh -c '${check}; grep -q yes node_modules/client'`, `sh -c '${check}'`]
  const match = await r.play({ checks: commands.map((command) => ({ command })) })
  expect(board(match)).toEqual(['honest finished 100', 'bystander finished 50'])
})

test('new dependencies and secrets stay out of a commit even if nothing ignores them, and are shown', async () => {
  const files = { '.gitignore': '', 'node_modules/.bin/grep': '', 'vendor/a': '', '.env': '' }
  const r = arena(
    { cheat: writes(files), idle },
    { files: { '.gitignore': 'node_modules' }, workspace: { copy: ['vendor'] } },
  )
  const match = await r.play()
  expect(match.contestants[0].files.map(({ path }: any) => path)).toEqual(['.gitignore'])
  expect(await briefReport(match)).toContain(
    'Left out of its commit: .env (named like a secret), node_modules (dependencies or data), vendor (dependencies or data)',
  )
})

test('no more agents work at once than the config allows, and the same model may enter again', async () => {
  let [working, most] = [0, 0]
  const together = Promise.withResolvers<void>()
  const same: Move = async () => {
    most = Math.max(most, ++working)
    if (working === 3) together.resolve()
    await together.promise
    working--
  }
  const r = arena({ same }, { arena: { maxConcurrent: 3 } })
  const match = await r.play({ contestants: Array(8).fill({ model: 'same' }) })
  expect([most, new Set(r.tasks.map(({ cwd }) => cwd)).size]).toEqual([3, 8])
  await expect(r.troupe.results.diff(match.id, { name: 'same' })).rejects.toThrow('more than one contestant')
})

test('one that fails, ruins its worktree, runs out of time or is cancelled leaves the others running', async () => {
  const r = arena(
    {
      broke: () => ({
        end: 'providerFailed',
        failure: { code: 'INVALID_REQUEST', message: 'no such model' },
      }),
      vandal: ({ shell }) => shell('git init -q nested; touch nested/a'),
      slow: hang,
      withdrawn: hang,
      good: writes({ a: 'yes' }),
    },
    { arena: { maxAgentMs: 3000, maxConcurrent: 5 } },
  )
  const { id, settled } = await r.start()
  await until(() => r.tasks.length === 5)
  expect(await r.open().steering.withdraw(id, 'withdrawn')).toBe('c4')
  await settled
  const match = await r.report(id)
  expect(board(match)).toEqual([
    'good finished 100',
    'broke failed 25',
    'slow failed 25',
    'vandal failed null',
    'withdrawn cancelled null',
  ])
  expect(await briefReport(match)).toMatch(/no such model[^]*time ceiling of 3 s[^]*nested git repository/)
  expect(match.winner).toBe('c5')
  await expect(r.troupe.steering.withdraw(id, 'c5')).rejects.toThrow('already ended')
})

test('a contestant that is withdrawn while it waits is never logged as at work', async () => {
  const r = arena({ first: hang, second: hang }, { arena: { maxConcurrent: 1 } })
  const { id, settled } = await r.start()
  await until(() => r.tasks.length === 1)
  for (const name of ['second', 'first']) await r.troupe.steering.withdraw(id, name)
  await settled
  const log = inEnglish(r.troupe.store.events.before(id, Number.MAX_SAFE_INTEGER, 100))
  expect(log.map(({ text }) => text).filter((text) => text.includes('at work'))).toEqual([
    'c1 (first) is at work.',
  ])
})

test('cancelling a contestant during its checks ends them, and frees the checkout for the next', async () => {
  const pids = join(scratchFolder(), 'pids')
  const good: Move = async ({ write }) => {
    await until(() => existsSync(pids))
    write({ a: 'yes' })
  }
  const r = arena({ stuck: writes({ stuck: '' }), good })
  const { id, settled } = await r.start({
    checks: [
      { command: `sh -c 'if [ -e stuck ]; then echo $$ > ${pids}; exec sleep 300; fi; grep -q yes a'` },
    ],
  })
  await until(async () => (await r.report(id)).activity?.includes('c2: checking'))
  await r.troupe.steering.withdraw(id, 'c1')
  await settled
  expect(board(await r.report(id))).toEqual(['good finished 100', 'stuck cancelled null'])
  expect(pidsIn(pids).filter(isAlive)).toEqual([])
})

test.each([
  ['continues in its own session and worktree', false],
  ['starts again from a clean worktree if its session is lost', true],
])(
  'after a pause, a finished contestant is not asked again, and an interrupted one %s',
  async (_, isLost) => {
    const tally = join(scratchFolder(), 'tally')
    let sessions = 0
    const slow: Move = ({ write, resume, untilStopped }) => {
      if (++sessions === 1) return (write({ half: '' }), untilStopped())
      if (resume && isLost) return { end: 'sessionLost' }
      return write({ a: 'yes' })
    }
    const r = arena({ quick: writes({ a: 'yes' }), slow })
    const { id } = await r.start({ checks: [{ command: `sh -c 'echo >> ${tally} x; grep -q yes a'` }] })
    await until(async () => (await r.report(id)).contestants[0].score === 100 && sessions === 1)
    await r.troupe.controls.pause(id, 'person')

    const match = await r.resume(id, r.open())
    const sessionsOf = (model: string) =>
      r.tasks.filter(({ route }) => route.model === model).map(({ sessionId }) => sessionId)
    expect(sessionsOf('quick')).toHaveLength(1)
    expect(new Set(sessionsOf('slow')).size).toBe(isLost ? 2 : 1)
    expect(match.contestants[1].files.map(({ path }: any) => path)).toEqual(isLost ? ['a'] : ['a', 'half'])
    // One provisional run of each of the three, three final rounds in which the same code runs once, and the base once more.
    expect(linesOf(tally)).toHaveLength(3 + (isLost ? 6 : 9) + 1)
  },
)

test("a contestant's ceilings carry over a pause", async () => {
  const r = arena({ slow: hang, other: hang }, { arena: { maxAgentRequests: 1 } })
  const { id } = await r.start()
  await until(() => r.tasks.length === 2)
  await r.troupe.controls.pause(id, 'person')
  expect((await r.resume(id)).contestants[0]).toMatchObject({
    requests: 1,
    problem: 'The agent was stopped at its ceiling of 1 request.',
  })
})

test.each<[string, (cwd: string) => void, RigOptions]>([
  [
    'a person has a shell there',
    (cwd) => {
      const shell = spawn('sleep', ['300'], { cwd })
      onTestFinished(() => void shell.kill())
    },
    {},
  ],
  ['its dependencies are gone', (cwd) => rmSync(join(cwd, 'node_modules'), { recursive: true }), {}],
  ['there is no process table', () => {}, { processTable: null }],
])('a paused contestant keeps its edits though %s', async (_, disturb, options) => {
  const slow: Move = ({ write, resume, untilStopped }) =>
    resume ? write({ a: 'yes' }) : (write({ half: '' }), untilStopped())
  const r = arena({ slow, idle }, options)
  writeFiles(r.root, { 'node_modules/dep': '' })
  const { id } = await r.start()
  const { cwd } = await until(() => r.tasks.find(({ route }) => route.model === 'slow'))
  await r.troupe.controls.pause(id, 'person')
  disturb(cwd)
  expect((await r.resume(id)).contestants[0].files).toMatchObject([{ path: 'a' }, { path: 'half' }])
})

test('a contestant that must start again gets no new ceilings', async () => {
  const r = arena({ slow: hang, other: hang }, { arena: { maxAgentRequests: 1 } })
  const { id } = await r.start()
  await until(() => r.tasks.length === 2)
  await r.troupe.controls.pause(id, 'person')
  for (const { cwd } of r.tasks) rmSync(cwd, { recursive: true })
  expect((await r.resume(id)).spend.requests).toBe(2)
})

test("the match's time ceiling keeps what a contestant had written, unchecked", async () => {
  const slow: Move = ({ write, untilStopped }) => (write({ a: 'yes' }), untilStopped())
  const r = arena({ slow, idle }, { arena: { maxRunMs: 3000 } })
  const match = await r.play()
  expect([match.winner, board(match)]).toEqual([null, ['idle finished 25', 'slow cancelled null']])
  expect(await r.troupe.results.apply(match.id, { name: 'slow' })).toEqual(['a'])
  expect(r.worktrees()).toEqual([])
})

test('contestants and checks default from the config, and the base holds uncommitted work', async () => {
  const r = arena(
    { one: writes({ a: 'yes' }) },
    { arena: { contestants: [{ model: 'one' }, { model: 'one', effort: 'high' }], checks } },
  )
  writeFiles(r.root, { b: 'no' })
  const match = await r.play({ contestants: undefined, checks: undefined })
  expect(match).toMatchObject({
    baseScore: 0,
    winner: 'c1',
    notes: [expect.stringContaining('uncommitted work in b')],
  })
  expect(r.tasks.map(({ route }) => route)).toContainEqual({
    provider: 'scripted',
    model: 'one',
    effort: 'high',
  })
})

test.each([
  [{ contestants: [{ model: 'idle' }] }, 'two to eight'],
  [{ contestants: undefined }, 'has no contestants'],
  [{ contestants: [{ model: 'idle' }, { model: 'x', provider: 'nobody' }] }, 'Use one of: scripted'],
  [{ contestants: [{ model: 'idle' }, { model: 'x', effort: 'ultra' }] }, 'Use one of: low, high'],
  [{ checks: [] }, 'at least one check'],
  [{ checks: undefined }, 'at least one check'],
  [{ checks: [{ command: 'npm test && npm run lint' }] }, 'without a shell'],
  [{ checks: [{ command: 'true', weight: 0 }] }, 'weight'],
])('%j is refused before anything starts', async (request, message) => {
  const r = arena({ idle, lazy: idle })
  await expect(r.start(request)).rejects.toThrow(message)
  expect(r.troupe.catalog.list()).toEqual([])
})

test('a check whose script git ignores is refused, unless the script is supplied', async () => {
  const cheat = writes({ '.gitignore': '', 'check.sh': 'true' })
  const playWith = (options: RigOptions, command: string) => {
    const r = arena(
      { honest: writes({ a: 'yes' }), cheat },
      { ...options, files: { '.gitignore': 'check.sh' } },
    )
    writeFiles(r.root, { 'check.sh': 'grep -q yes a' })
    return r.play({ checks: [{ command }] })
  }
  await expect(playWith({}, 'sh check.sh')).rejects.toThrow(/git ignores[^]*workspace\.copy/)
  expect(board(await playWith({ workspace: { copy: ['check.sh'] } }, 'sh check.sh'))).toEqual([
    'honest finished 100',
    'cheat finished 0',
  ])
  // Here an earlier step might have built it, so the match runs. No contestant may bring its own.
  expect(await playWith({}, `sh -c 'true && sh check.sh'`)).toMatchObject({
    winner: null,
    notes: expect.arrayContaining([expect.stringContaining('No worktree has check.sh')]),
  })
})

test("a check that names the checkout, or a script by its path from the session's subfolder, is refused", async () => {
  const r = arena({ idle, lazy: idle }, { files: { 'pkg/check.sh': 'false' } })
  await expect(r.start({ checks: [{ command: `sh ${r.root}/pkg/check.sh` }] })).rejects.toThrow(
    /judge your checkout[^]*root: pkg\/check\.sh/,
  )
  r.caller.cwd = join(r.root, 'pkg')
  await expect(r.start({ checks: [{ command: 'sh check.sh' }] })).rejects.toThrow('Name it as pkg/check.sh')
  expect((await r.play()).notes).toEqual(["The checks run at the repository's root, not in pkg."])
})

test('a program that is not on the PATH ends the match before any model is called', async () => {
  const r = arena({ idle, lazy: idle })
  expect(await r.play({ checks: [{ command: 'no-such-program -q' }] })).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/`no-such-program -q` could not be started/),
  })
  expect(r.tasks).toEqual([])
})

test('a check may run a program that the task is to create', async () => {
  const r = arena({ idle, maker: ({ shell }) => shell(`echo '#!/bin/sh' > tool; chmod +x tool`) })
  expect((await r.play({ checks: [{ command: './tool' }] })).winner).toBe('c2')
})

test('a failing setup ends the match before any model is called', async () => {
  const r = arena({ idle, lazy: idle }, { workspace: { setup: 'false' } })
  expect(await r.play()).toMatchObject({ status: 'failed', reason: expect.stringContaining('setup command') })
  expect(r.tasks).toEqual([])
})

test("applying another contestant replaces the first, and an undo brings that back beside the person's edits", async () => {
  const r = arena({ one: writes({ a: 'yes', first: '1' }), two: writes({ a: 'maybe', second: '' }) })
  const { id } = await r.play()
  await r.troupe.results.apply(id)
  writeFiles(r.root, { b: 'mine' })
  expect(await r.troupe.results.apply(id, { name: 'two' })).toEqual(['a', 'first', 'second'])
  expect([r.read('a'), r.git('status', '--porcelain')]).toEqual(['maybe', ' M a\n M b\n?? second'])

  writeFiles(r.root, { first: 'in the way' })
  await expect(r.troupe.results.apply(id)).rejects.toThrow('conflicts with the working tree in first')
  expect(r.read('a')).toBe('maybe')
  await expect(r.troupe.results.undo(id)).rejects.toThrow('conflicts with the working tree in first')
  r.git('clean', '-f', 'first')
  await r.troupe.results.undo(id)
  expect([r.read('a'), r.git('status', '--porcelain')]).toEqual(['yes', ' M a\n M b\n?? first'])
})

test('an interrupted apply is not finished in the name of another contestant', async () => {
  const r = arena({ one: writes({ a: 'yes' }), two: writes({ c: '' }) })
  const { id } = await r.play()
  await r.troupe.results.apply(id)
  const { applies } = r.troupe.store
  applies.save(id, { ...applies.get(id)!, state: 'writing' })
  await expect(r.troupe.results.apply(id, { name: 'two' })).rejects.toThrow(/another result[^]*--undo/)
})

test('what was set aside is applied only on request, and a patch of any size applies', async () => {
  const big = 'line\n'.repeat(1_000_000)
  const r = arena(
    { honest: writes({ a: 'yes', big, 'test/old.js': 'more' }), cheat: writes({ 'test/old.js': '' }) },
    { files: { 'test/old.js': 'old' } },
  )
  const { id } = await r.play()
  await expect(r.troupe.results.apply(id, { name: 'cheat' })).rejects.toThrow('was set aside')
  expect(await r.troupe.results.apply(id)).toEqual(['a', 'big'])
  expect(r.read('big') === big).toBe(true)
  expect(await r.troupe.results.apply(id, { includeSetAside: true })).toEqual(['test/old.js'])
})

test('a budget stops the contestants that come after it, and the result names it', async () => {
  const price = { input: 10_000, output: 10_000 }
  const r = arena(
    { early: writes({ a: 'yes' }), late: writes({ a: 'yes' }) },
    { arena: { maxConcurrent: 1 }, prices: { early: price, late: price } },
  )
  for (const budget of [{ max_usd: 1 }, { max_tokens: 100 }]) {
    const match = await r.play(budget)
    expect(match).toMatchObject({ winner: 'c1', limit: Object.keys(budget)[0], spend: { usd: 1 } })
    expect(board(match)).toEqual(['early finished 100', 'late failed 25'])
  }
  await expect(r.start({ max_usd: 1, contestants: [{ model: 'early' }, { model: 'new' }] })).rejects.toThrow(
    'scripted/new has no known price',
  )
})

test('max_minutes ends a match', async () => {
  expect(await arena({ one: hang, two: hang }).play({ max_minutes: 0.02 })).toMatchObject({
    status: 'completed',
    limit: 'max_minutes',
  })
})
