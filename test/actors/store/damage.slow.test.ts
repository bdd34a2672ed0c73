// A database, a worktree or a repository that fails in the middle of a run.
import { closeSync, openSync, renameSync, rmSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Database } from '../../../src/actors/store/database.ts'
import { hang, outcomes, quickRig, rig, setValue, type Move } from '../../support/rig.ts'
import { scratchFolder, until } from '../../support/scratch.ts'

type Rig = ReturnType<typeof rig>

/** The second of three proposers does this after its edit, the first time that it runs. */
function rigWith(mishap: (r: Rig, cwd: string) => void) {
  let hasHappened = false
  const second: Move = async (hands) => {
    await setValue(5)(hands)
    if (!hasHappened) mishap(r, hands.cwd)
    hasHappened = true
    return 'A long account. '.repeat(250)
  }
  const r = quickRig({ moves: [setValue(6), second, setValue(4)], registration: { repeats: 1 } })
  return r
}

function lock(r: Rig) {
  r.troupe.store.db.get('PRAGMA busy_timeout = 20')
  const other = new Sqlite(join(r.dataPath, 'troupe.db'))
  other.exec('BEGIN IMMEDIATE')
  return () => void other.close()
}

function capSize({ troupe: { store } }: Rig) {
  store.db.get('PRAGMA max_page_count = 1')
  return () => store.db.get('PRAGMA max_page_count = 1000000')
}

const waitsOf = (r: Rig, id: string) =>
  until(() => r.troupe.catalog.summary(id).waits.length > 0 && r.troupe.catalog.summary(id))
const logOf = (r: Rig, id: string) =>
  r.troupe.catalog
    .events(id)
    .map(({ text }) => text)
    .join('\n')

test.each([
  ['is locked', lock, 'waitingForDatabase', 'locked by another program'],
  ['cannot grow', capSize, 'waitingForDisk', 'no room to grow'],
])('when the database %s, the run waits, says why, and loses nothing', async (_, spoil, state, why) => {
  let mend = () => {}
  const r = rigWith(() => (mend = spoil(r)))
  const { id, settled } = await r.start()
  expect(await waitsOf(r, id)).toMatchObject({
    status: 'running',
    interrupted: false,
    activity: state,
    waits: [{ state, reason: expect.stringContaining(why) }],
  })

  mend()
  await settled
  expect(outcomes((await r.troupe.catalog.report(id)) as any)).toEqual(['kept', 'kept', 'kept'])
  expect(logOf(r, id)).toMatch(new RegExp(`The run is waiting.*${why}[^]*The run waited for`))
  expect(r.tasks.filter(({ sessionId }) => sessionId.includes('attempt-1'))).toHaveLength(1)
  expect(r.worktrees()).toEqual([])
})

test("a person's cancel during a lock is kept until it can be saved", async () => {
  const r = quickRig({ moves: [hang] })
  const { id } = await r.start()
  await until(() => r.tasks.length === 1)
  setTimeout(lock(r), 200)
  await r.troupe.controls.cancel(id, 'person')
  expect(r.troupe.catalog.summary(id)).toMatchObject({ status: 'cancelled', stoppedBy: 'person' })
})

test('separate outages do not add up to maxWaitMs', async () => {
  const locking = (value: number): Move => {
    let hasLocked = false
    return (hands) => {
      if (!hasLocked) setTimeout(lock(r), 200)
      hasLocked = true
      return setValue(value)(hands)
    }
  }
  const r = quickRig({
    moves: [6, 5, 4].map(locking),
    registration: { repeats: 1 },
    research: { maxWaitMs: 1500 },
  })
  expect(outcomes(await r.run())).toEqual(['kept', 'kept', 'kept'])
})

test('a lock is seen by a probe, and so is its end', () => {
  const r = quickRig()
  const unlock = lock(r)
  expect(r.troupe.store.db.probe()?.state).toBe('waitingForDatabase')
  expect(r.troupe.store.db.get('PRAGMA busy_timeout')).toEqual({ timeout: 0 })
  unlock()
  expect(r.troupe.store.db.probe()).toBeUndefined()
})

test('a database that is locked while it is made is not said to be damaged', () => {
  const path = join(scratchFolder(), 'db')
  const other = new Sqlite(path)
  onTestFinished(() => void other.close())
  other.exec('BEGIN EXCLUSIVE')
  expect(() => new Database(path)).toThrow(/locked by another program \(.*\)\.\nClose the program[^.]*\.$/)
})

test('a damaged page is named as damage, and the result outlives the database', async () => {
  const r = quickRig({ registration: { repeats: 1 } })
  const { id, bestCommit } = await r.run()
  const { db } = r.troupe.store
  const { rootpage } = db.get<any>("SELECT rootpage FROM sqlite_schema WHERE name = 'attempts'")
  const { page_size } = db.get<any>('PRAGMA page_size')
  await r.troupe.close()
  const path = join(r.dataPath, 'troupe.db')
  const file = openSync(path, 'r+')
  writeSync(file, 'x'.repeat(page_size), (rootpage - 1) * page_size)
  closeSync(file)

  const damaged = r.open()
  await expect(damaged.catalog.report(id)).rejects.toThrow(/troupe\.db, is damaged[^]*move it aside/)
  await damaged.close()
  renameSync(path, `${path}.damaged`)
  expect(r.open().catalog.list()).toEqual([])
  expect(r.git('rev-parse', `refs/troupe/${id}/attempt-1`)).toBe(bestCommit)
})

test("a worktree that is deleted under its agent costs that agent's attempt", async () => {
  const report = await rigWith((_, cwd) => rmSync(cwd, { recursive: true })).run()
  expect(outcomes(report)).toEqual(['kept', 'failed', 'kept'])
  expect(report.attempts[1]!.reason).toBe('Its worktree was deleted.')
})

test('a repository that goes away is named, and costs no attempt once it is back', async () => {
  const r = rigWith(({ root }) => renameSync(root, `${root}-away`))
  const report = await r.run()
  expect(report).toMatchObject({ status: 'failedClosed', reason: `The repository at ${r.root} is gone.` })
  renameSync(`${r.root}-away`, r.root)
  expect(outcomes(await r.resume(report.id))).toEqual(['kept', 'kept', 'kept'])
  expect(r.tasks).toHaveLength(3)
})

test('a full disk is not blamed on the candidate', async () => {
  const r = rigWith(() => (disk.isFull = true))
  const { id, settled } = await r.start()
  expect((await waitsOf(r, id)).activity).toBe('waitingForDisk')
  disk.isFull = false
  await settled
  expect(outcomes((await r.troupe.catalog.report(id)) as any)).toEqual(['kept', 'kept', 'kept'])
})

test('a disk that stays full pauses the run, with the remedy', async () => {
  onTestFinished(() => void (disk.isFull = false))
  const r = quickRig({ research: { maxWaitMs: 50 }, moves: [() => void (disk.isFull = true)] })
  expect(await r.run()).toMatchObject({
    status: 'paused',
    remedy: 'Free some disk space. Then resume the run.',
    attempts: [],
  })
})

// A test cannot mount a small disk. bench/campaign fills a real one.
const disk = vi.hoisted(() => ({ isFull: false }))
vi.mock('node:fs/promises', async (original) => {
  const fs = await original<typeof import('node:fs/promises')>()
  const statfs = async (path: string) => {
    const { blocks, bsize, bavail } = await fs.statfs(path)
    return { blocks, bsize, bavail: disk.isFull ? 0 : bavail }
  }
  return { ...fs, statfs }
})

test('a record that does not fit its schema fails the run closed, and is not trusted', async () => {
  const r = quickRig({ registration: { repeats: 1 }, moves: [hang] })
  const { id } = await r.start()
  await until(() => r.tasks.length === 1)
  await r.troupe.controls.pause(id, 'person')
  r.troupe.store.db.run(
    'INSERT INTO effects VALUES (?, ?, ?, ?)',
    id,
    'attempt-1',
    'edit-0',
    '{"end":"finished"}',
  )
  expect(await r.resume(id)).toMatchObject({
    status: 'failedClosed',
    reason: expect.stringContaining('The record of the step edit-0 of attempt-1 is unreadable'),
    attempts: [],
  })
})
