import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { isEffect } from '../../../src/actors/runtime/effect.ts'
import { provideTurn } from '../../../src/actors/turn/effects.ts'
import { startJev } from '../../support/jev-server.ts'
import { executor, logOf, sessionId, someUsage, turnRig } from '../../support/turn-rig.ts'

const everything = { mode: 'auto', advisorModel: 'auto', advisorStallSteps: 2, maxChildren: 1 }
type Rig = ReturnType<typeof turnRig>

afterEach(() => vi.useRealTimers())

/** Asks for one of everything that has a budget. */
async function busyTurn(rig: Rig, request: string | null = 'Fix it.') {
  const session = await rig.begin(request)
  const refusal = await session.delegate(`Survey part ${rig.exchanges.length} of the code.`)
  await session.write('a.js', `${rig.exchanges.length}\n`)
  for (let step = 0; step < 3; step++) await session.bash('ls')
  return { ...session, refusal }
}

test('the twentieth task has the same budgets as the first', async () => {
  const jev = await startJev()
  const rig = turnRig({ turn: { ...everything, ...jev.settings, maxDecisions: 2, maxExtraUsd: 0.02 } })
  for (let task = 1; task <= 20; task++) {
    const session = await busyTurn(rig)
    expect(session.refusal).toBeUndefined()
    await session.finish()
    expect([rig.reviews.length, rig.consults.length, jev.requests.length]).toEqual([task, task, 2 * task])
  }
})

test.each(['a restart', 'a wake-up'])('after %s, a task has what it had left', async (event) => {
  const jev = await startJev()
  const rig = turnRig({ turn: { ...everything, ...jev.settings, maxDecisions: 2 } })
  const first = await busyTurn(rig)
  await first.turn.stopping()
  await (event === 'a restart' ? rig.restart() : first.finish())
  const { id } = rig.status()

  const second = await busyTurn(rig, event === 'a restart' ? 'Go on.' : null)
  expect(second.refusal).toContain('no more than 1 child')
  expect(await second.finish()).toMatchObject({ id, review: { status: 'notReviewed' } })
  expect([rig.reviews.length, rig.consults.length, jev.requests.length]).toEqual([1, 1, 2])
})

test('maxExtraUsd stops what Troupe adds, and not the executor', async () => {
  const rig = turnRig({ turn: { ...everything, maxChildren: 5, maxExtraUsd: 0.01 } })
  const session = await busyTurn(rig)
  session.turn.noteReply('m', executor, { ...someUsage, cachedTokens: 300_000 })
  expect(await session.delegate('Survey the rest of the code.')).toContain('maxExtraUsd of $0.0100')
  expect(await session.finish()).toMatchObject({
    extraUsd: 0.015,
    review: { status: 'notReviewed', reason: expect.stringContaining('maxExtraUsd') },
    spend: [
      { role: 'executor', cachedTokens: 300_000, usd: 0.0159 },
      { role: 'advisor', usd: 0.015 },
    ],
  })
})

test('under maxExtraUsd, a model with no price is not used', async () => {
  const rig = turnRig({ turn: { mode: 'auto', reviewerModel: 'mystery', maxExtraUsd: 5 } })
  const session = await rig.begin()
  await session.write('a.js', 'two\n')
  expect((await session.finish()).review?.reason).toContain('mystery has no known price')
})

test.each([
  [
    'its records cannot be written',
    (rig: Rig) => rig.troupe().store.db.run('ALTER TABLE task_records RENAME TO away'),
  ],
  [
    'its snapshot cannot be saved',
    (rig: Rig) => rig.troupe().store.db.run('ALTER TABLE task_facts RENAME TO away'),
  ],
])('when %s, Troupe stands aside for that task alone', async (cause, sabotage) => {
  const rig = turnRig({ turn: everything })
  const session = await rig.begin()
  sabotage(rig)
  await session.bash('ls')
  expect(await session.delegate('Read a.js')).toBeUndefined()
  await session.write('a.js', 'two\n')
  rig
    .troupe()
    .store.db.run(`ALTER TABLE away RENAME TO ${cause.includes('records') ? 'task_records' : 'task_facts'}`)
  expect(await session.finish()).toMatchObject({
    status: 'failedClosed',
    problem: expect.stringContaining('no such table'),
  })
  expect(rig.warnings).toEqual([expect.stringContaining('stands aside')])

  await (await busyTurn(rig, null)).turn.stopping()
  rig.troupe().turns.end(sessionId, 'ended')
  expect([rig.reviews, rig.consults]).toEqual([[], []])
  expect((await (await busyTurn(rig)).finish()).review?.status).toBe('lgtm')
})

test('an unreadable snapshot spends nothing more on its task', async () => {
  const rig = turnRig({ turn: everything })
  await rig.begin()
  await rig.restart()
  rig.troupe().store.db.run("UPDATE tasks SET snapshot = '{'")
  expect(await (await busyTurn(rig)).finish()).toMatchObject({ status: 'failedClosed', spend: [] })
  expect((await (await busyTurn(rig)).finish()).status).toBe('completed')
})

test('a session has one owner at a time', async () => {
  const rig = turnRig()
  const session = await rig.begin()
  const opening = { sessionId, conversation: rig.conversation, request: 'Hello.' }
  const other = rig.open()
  await expect(other.turns.begin(opening)).rejects.toThrow('Another dsh has a turn open')
  await session.finish()
  await other.turns.begin(opening)
  expect(rig.status().request).toBe('Hello.')
})

test("learning does not delay the next turn, or overwrite that turn's state", async () => {
  const jev = await startJev()
  const rig = turnRig({
    turn: { ...jev.settings, adaptiveEffort: 'off', jevTimeoutMs: 300 },
    reviewer: () => 'DEFECTS\n- a.js is wrong.',
  })
  const first = await rig.begin()
  await first.write('a.js', 'two\n')
  await first.turn.stopping()
  await first.write('a.js', 'three\n')
  jev.faults.push('hang')
  rig.troupe().turns.end(sessionId, 'ended')
  await rig.begin(null)
  expect(rig.status().ledger).toEqual([])
  await first.turn.settled
  expect(rig.status()).toMatchObject({ status: 'running', ledger: [{ role: 'reviewer' }] })
})

test('old records are pruned, and what was learned stays', async () => {
  const rig = turnRig({
    turn: { mode: 'auto', learning: 'auto', pressureTokens: 2000 },
    reviewer: () => 'DEFECTS\n- a.js is wrong.',
  })
  const session = await rig.begin()
  for (let n = 0; n < 5; n++) await session.bash(`cat ${n}`, logOf(n, 1000))
  await session.write('a.js', 'two\n')
  await session.turn.stopping()
  await session.write('a.js', 'three\n')
  await session.finish()
  const { store, turns } = rig.troupe()
  const sizes = () =>
    ['tasks', 'task_facts', 'archived_pieces', "archive_index('log')", 'lessons'].map(
      (table) => store.db.all(`SELECT 1 FROM ${table}`).length > 0,
    )

  vi.setSystemTime(Date.now() + 29 * 86_400_000)
  turns.prune()
  expect(sizes()).toEqual([true, true, true, true, true])
  vi.setSystemTime(Date.now() + 2 * 86_400_000)
  turns.prune()
  expect(sizes()).toEqual([false, false, false, false, true])
  expect(readdirSync(join(rig.dataPath, 'locks'))).toEqual([])
})

test('the record file is for its owner alone, and one that cannot be written names its key', async () => {
  const rig = turnRig()
  const recordFile = join(rig.scratch, 'new folder', 'records.jsonl')
  await rig.restart({ mode: 'auto', recordFile })
  await (await rig.begin()).finish()
  expect(existsSync(recordFile)).toBe(true)
  if (process.platform !== 'win32') expect(statSync(recordFile).mode & 0o777).toBe(0o600)
  await rig.restart({ mode: 'auto', recordFile: rig.scratch })
  expect((await (await rig.begin()).finish()).problem).toContain('turn.recordFile cannot be written')
})

test('the turn chart is given no unwrapped effect', () => {
  const { actors } = provideTurn({} as any, {} as any).implementations
  expect(Object.keys(actors).filter((name) => !isEffect(actors[name] as object))).toEqual([])
})

test('the advisor is not shown a failure that has been fixed', async () => {
  const rig = turnRig({ turn: everything })
  const session = await rig.begin()
  await session.bash('pytest', { output: '1 failed', exitCode: 1 })
  for (let step = 0; step < 3; step++) await session.bash('pytest')
  expect(rig.consults.map(({ prompt }) => prompt.includes('The latest failure'))).toEqual([false])
})

test('an adaptiveEffort that the model lacks is not sent, and the status names those that it has', async () => {
  const rig = turnRig({ turn: { mode: 'auto', adaptiveEffort: 'hgih' } })
  const { turn } = await rig.begin()
  expect([await turn.effortFor(executor), await turn.effortFor(executor)]).toEqual([undefined, undefined])
  expect(rig.status().records.filter(({ type }) => type === 'note')).toMatchObject([
    { text: expect.stringContaining('it takes: off, low, high') },
  ])
})

test('only a raise that Troupe made is withdrawn, and only once', async () => {
  const rig = turnRig({ turn: { mode: 'auto' } })
  const raised = { ...executor, effort: 'high' }
  const first = await rig.begin()
  expect(await first.turn.effortFor({ ...executor, effort: 'low' })).toBe('high')
  await first.finish()
  await rig.restart({ mode: 'native' })
  const untouched = await rig.begin()
  expect(untouched.turn.withdrawRaise(raised, 'No.')).toBeUndefined()
  await untouched.finish()

  await rig.restart({ mode: 'auto' })
  const { turn } = await rig.begin()
  expect([turn.withdrawRaise(raised, 'No.'), turn.withdrawRaise(raised, 'No.')]).toEqual(['low', undefined])
  expect(await turn.effortFor(raised)).toBe('low')
})
