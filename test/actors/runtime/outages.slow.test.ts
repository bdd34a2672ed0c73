// The world fails for a while, and that costs only time.
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { arena, board, writes } from '../../support/arena-rig.ts'
import { hang, outcomes, quickRig, setValue, type Move } from '../../support/rig.ts'
import { until } from '../../support/scratch.ts'

const down = { code: 'RATE_LIMIT', status: 429, message: 'Slow down.' }
const refused = { code: 'AUTH', status: 401, message: 'That key is not valid.' }

/** As dsh's agent: it asks whether to try again, for as long as the provider fails. */
const through =
  (isDown: () => boolean, move: Move, failure: typeof down & { retryAfterMs?: number } = down): Move =>
  async (hands) => {
    while (isDown()) if (!(await hands.mayRetry!(failure))) return { end: 'providerFailed', failure }
    return move(hands)
  }

test('a wait for the provider is shown, and costs no attempt and no time', async () => {
  let failures = 1
  const move = through(() => failures-- > 0, setValue(5), { ...down, retryAfterMs: 2500 })
  const r = quickRig({ moves: [move], research: { maxAgentMs: 2000 } })
  const { id, settled } = await r.start()
  const other = r.open()
  await until(() => other.catalog.summary(id).waits.length > 0)
  expect(other.catalog.summary(id)).toMatchObject({
    activity: 'attempt-1: waitingForProvider',
    waits: [{ reason: expect.stringContaining('Slow down.') }],
  })
  await settled
  const report: any = await r.troupe.catalog.report(id)
  expect([outcomes(report), report.waits, r.tasks.length]).toEqual([['kept'], [], 1])
  expect(Date.parse(report.updatedAt) - Date.parse(report.createdAt) - report.spend.ms).toBeGreaterThan(2000)
})

test('past maxWaitMs the run pauses, and a resume goes on with the same attempt', async () => {
  let isDown = true
  const r = quickRig({ moves: [through(() => isDown, setValue(5))], research: { maxWaitMs: 100 } })
  const paused = await r.run()
  expect(paused).toMatchObject({
    status: 'paused',
    reason: expect.stringContaining('Slow down.'),
    attempts: [],
  })
  isDown = false
  expect(outcomes(await r.resume(paused.id))).toEqual(['kept'])
})

test('a person can cancel a run that waits', async () => {
  const r = quickRig({ moves: [through(() => true, hang, { ...down, retryAfterMs: 600_000 })] })
  const { id } = await r.start()
  await until(() => r.troupe.catalog.summary(id).waits.length > 0)
  await r.troupe.controls.cancel(id, 'person')
  expect(r.troupe.catalog.summary(id)).toMatchObject({ status: 'cancelled', waits: [] })
})

test("a refused key pauses a run of one attempt at once, with the provider's words", async () => {
  const r = quickRig({ moves: [through(() => true, hang, refused)] })
  expect(await r.run()).toMatchObject({
    status: 'paused',
    reason: expect.stringContaining(refused.message),
    attempts: [],
  })
})

test('a run in which no agent could work is no success', async () => {
  const broken = through(() => true, hang, {
    code: 'INVALID_REQUEST',
    status: 400,
    message: 'No such model.',
  })
  expect((await quickRig({ moves: [broken] }).run()).status).toBe('failed')
  expect((await arena({ one: broken, two: broken }).play()).status).toBe('failed')
})

test('a contestant that dsh cannot run fails, and the match goes on', async () => {
  const match = await arena({
    good: writes({ a: 'yes' }),
    absent: () => Promise.reject(new Error('No such preset.')),
  }).play()
  expect([match.status, match.winner, board(match)[1]]).toEqual([
    'completed',
    'c1',
    expect.stringContaining('absent failed'),
  ])
})

test('a check that the sandbox denies on the base pauses the match before any agent starts', async () => {
  const r = arena({ one: hang, two: hang })
  r.ports.sandbox.confine = (argv) => ({ argv, wasDenied: () => true, failedToStart: () => false })
  const match = await r.play()
  expect([match.status, r.tasks]).toEqual(['paused', []])
  expect(match.reason).toContain('The sandbox may have denied it')
})

test("the run waits for another git's lock on its refs", async () => {
  const r = quickRig({
    moves: [
      (hands) => {
        const lock = join(r.root, '.git/refs/troupe', /r-\w{8}/.exec(hands.sessionId)![0], 'attempt-1.lock')
        writeFileSync(lock, '')
        setTimeout(() => rmSync(lock, { force: true }), 1500)
        return setValue(5)(hands)
      },
    ],
  })
  expect(outcomes(await r.run())).toEqual(['kept'])
})
