import { spawn } from 'node:child_process'
import { rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { StateMachine, type AnyStateMachine } from 'xstate'
import { writeFiles } from '../../../scripts/harness/repository.ts'
import { toyJudge, toyRequest } from '../../../scripts/harness/toy.ts'
import { systemProcessTable } from '../../../src/actors/process/system-table.ts'
import { isEffect } from '../../../src/actors/runtime/effect.ts'
import { kinds } from '../../../src/actors/workflows/table.ts'
import { hang, outcomes, quickRig, setValue, type RigOptions } from '../../support/rig.ts'
import { isAlive, until } from '../../support/scratch.ts'

/** A run that has kept one attempt, and whose second proposer is at work. */
async function midRun(options: RigOptions = {}, prepare = (_root: string) => {}) {
  const r = quickRig({ moves: [setValue(6), hang], ...options })
  prepare(r.root)
  const { id, settled } = await r.start()
  await until(() => r.tasks.length === 2)
  r.moves[1] = setValue(4)
  return { ...r, id, settled, status: () => r.troupe.catalog.summary(id) }
}

async function pausedRun(...args: Parameters<typeof midRun>) {
  const r = await midRun(...args)
  await r.troupe.controls.pause(r.id, 'person')
  return r
}

const quietHost = {
  autoResume: () => false,
  takesQueue: false,
  onResume() {},
  onError: (error: unknown) => expect.unreachable(String(error)),
}

function bystander() {
  const child = spawn('sleep', ['300'], { detached: true, stdio: 'ignore' })
  onTestFinished(() => void child.kill())
  return child
}

test.each(kinds)('no %s chart is given an unwrapped effect', async (kind) => {
  const r = quickRig({ players: { a: hang } })
  const requests = {
    research: toyRequest,
    arena: { objective: 'x', contestants: [{ model: 'a' }, { model: 'a' }], checks: [{ command: 'true' }] },
    compare: { evaluator_id: toyRequest.evaluator_id, base: 'HEAD' },
  }
  const { id } = await r.troupe.start(kind, requests[kind], r.caller)
  const scope: any = {
    runId: id,
    store: r.troupe.store,
    folder: { worktrees: '' },
    reaper: { marker: () => '' },
  }
  const effectsOf = (chart: AnyStateMachine): [string, object][] =>
    Object.entries<object>(chart.implementations.actors).flatMap(([name, logic]) =>
      logic instanceof StateMachine ? effectsOf(logic) : [[name, logic]],
    )
  const workflow = await r.troupe.catalog.workflowOf(id)
  const effects = effectsOf(workflow.provide(scope, r.troupe.catalog.read(id, workflow).spec))
  expect(effects.filter(([name]) => name === 'quiesce')).toHaveLength(1 + workflow.childCharts.length)
  expect(effects.filter(([, logic]) => !isEffect(logic))).toEqual([])
})

test('the state that asks for an effect is on disk before the effect starts', async () => {
  const seen: (string | null)[] = []
  const look = () => void seen.push(r.open().catalog.list()[0]!.activity)
  const r = quickRig({ moves: [look, look] })
  await r.run()
  expect(seen).toEqual(['attempt-1: proposing', 'attempt-2: proposing'])
  expect(statSync(r.dataPath).mode & 0o077).toBe(0)
})

test('a failed save stops the run before the next effect, and it resumes from the last good one', async () => {
  const r = quickRig({
    moves: [
      (hands) => {
        r.troupe.store.db.run(
          `CREATE TRIGGER full BEFORE UPDATE OF snapshot ON runs BEGIN SELECT raise(FAIL, 'disk is full'); END`,
        )
        return setValue(6)(hands)
      },
      setValue(4),
    ],
  })
  const stopped = await r.run()
  expect(stopped).toMatchObject({
    status: 'failedClosed',
    attempts: [],
    reason: expect.stringContaining('disk is full'),
  })
  expect(r.git('for-each-ref', 'refs/troupe/*/attempt-1')).toBe('')

  r.troupe.store.db.run('DROP TRIGGER full')
  expect(outcomes(await r.resume(stopped.id))).toEqual(['kept', 'kept'])
  expect(r.tasks).toHaveLength(2)
})

test('a pause keeps the worktrees and the place, and a half-made edit does not pass into the resumed attempt', async () => {
  const r = await pausedRun()
  writeFiles(r.tasks[1]!.cwd, { 'half-made': '' })
  expect(r.status()).toMatchObject({ status: 'paused', stoppedBy: 'person' })
  expect(r.worktrees()).toHaveLength(2)
  await expect(r.start({ run_tag: 'other' })).rejects.toThrow(`${r.id} (toy-1, paused)`)
  expect(outcomes(await r.resume(r.id))).toEqual(['kept', 'kept'])
})

test('a cancel starts nothing new, keeps what was kept, and frees the repository', async () => {
  const r = await midRun()
  await r.troupe.controls.cancel(r.id, 'person')
  expect(await r.troupe.catalog.report(r.id)).toMatchObject({
    status: 'cancelled',
    best: 3,
    branch: 'autoresearch/toy-1',
  })
  expect(r.tasks).toHaveLength(2)
  expect(r.worktrees()).toEqual([])
  await expect(r.resume(r.id)).rejects.toThrow('already cancelled')
  expect((await r.run({ run_tag: 'next' })).status).toBe('completed')
})

test('a cancel overtakes a pause that is under way', async () => {
  const r = await midRun()
  await Promise.all([r.troupe.controls.pause(r.id, 'model'), r.troupe.controls.cancel(r.id, 'person')])
  expect(r.status().status).toBe('cancelled')
})

test.each(['pause', 'cancel'] as const)(
  'another process asks the owner to %s through the database',
  async (verb) => {
    const r = await midRun()
    await r.troupe.serve(quietHost)
    const other = r.open()
    await expect(other.controls.resume(r.id, 'person')).rejects.toThrow('already running')
    await other.controls[verb](r.id, 'person')
    expect(await r.settled).toMatchObject({ status: verb === 'pause' ? 'paused' : 'cancelled', by: 'person' })
  },
)

test("a model may resume its own pause, and a person's only once they have queued the run", async () => {
  const r = await midRun({ moves: [setValue(6), hang, hang] })
  await r.troupe.controls.pause(r.id, 'model')
  await r.troupe.controls.resume(r.id, 'model')
  await r.troupe.controls.pause(r.id, 'person')
  await expect(r.troupe.controls.resume(r.id, 'model')).rejects.toThrow('only a person')
  await expect(r.troupe.controls.cancel(r.id, 'model')).rejects.toThrow('only a person can cancel it')
  r.open().controls.queueResume(r.id)
  await r.troupe.controls.resume(r.id, 'model')
  expect(r.status()).toMatchObject({ stoppedBy: null, resumeQueued: false })
})

test('a shutdown saves the pause before it waits for anything', async () => {
  const r = await midRun()
  const other = r.open()
  const closing = r.troupe.close()
  expect(other.catalog.summary(r.id)).toMatchObject({ status: 'quiescing', stoppedBy: 'host' })
  await closing
  expect(other.catalog.summary(r.id).status).toBe('paused')
})

test('an agent that dsh ends first pauses the run, and costs no attempt', async () => {
  const r = quickRig({ moves: [() => ({ end: 'hostStopping' })] })
  expect(await r.run()).toMatchObject({ status: 'paused', stoppedBy: 'host', attempts: [] })
})

test('downtime is not charged, and live time is', async () => {
  const r = await pausedRun({ research: { maxRunMs: 3_600_000 } })
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 7_200_000 })
  onTestFinished(() => void vi.useRealTimers())
  expect(await r.resume(r.id)).toMatchObject({ reason: 'It made 2 attempts, as asked.' })

  const spent = await pausedRun({ research: { maxRunMs: 3_600_000 } })
  spent.troupe.store.runs.addActiveTime(spent.id, 3_600_000)
  expect(await spent.resume(spent.id)).toMatchObject({
    reason: 'It reached its time ceiling of 60 min (max_minutes).',
    best: 3,
  })
})

test('a resume uses the stored policy, whatever the config says now', async () => {
  const r = await pausedRun()
  const host = r.open({ research: { maxExperiments: 1, model: 'other', maxRunRequests: 1 } })
  expect(outcomes(await r.resume(r.id, host))).toEqual(['kept', 'kept'])
  expect(r.tasks.at(-1)!.route.model).toBe('one')
})

test.each([
  ['judge.mjs', toyJudge],
  ['data/set.csv', '1,2'],
])('a changed %s fails the resume closed, until it is put back', async (path, original) => {
  const options = {
    files: { '.gitignore': 'data' },
    registration: { dataset: { kind: 'local', files: ['data/set.csv'] } },
  }
  const r = await pausedRun(options, (root) => writeFiles(root, { 'data/set.csv': '1,2' }))
  writeFiles(r.root, { [path]: `${original} ` })
  expect(await r.resume(r.id)).toMatchObject({
    status: 'failedClosed',
    reason: expect.stringContaining(path),
    remedy: expect.stringContaining('Put it back'),
  })
  expect(r.tasks).toHaveLength(2)
  expect(r.worktrees()).toHaveLength(2)

  writeFiles(r.root, { [path]: original })
  expect((await r.resume(r.id)).status).toBe('completed')
})

test('linked data that changes in the middle of a run fails it closed', async () => {
  const r = quickRig({
    files: { '.gitignore': 'data' },
    registration: { dataset: { kind: 'local', files: ['data'] } },
    moves: [(hands) => (writeFiles(r.root, { 'data/set.csv': '3,4' }), setValue(5)(hands))],
  })
  writeFiles(r.root, { 'data/set.csv': '1,2' })
  expect(await r.run()).toMatchObject({
    status: 'failedClosed',
    attempts: [],
    reason: expect.stringContaining('data has changed'),
  })
})

test.each([
  [{ args: ['judge.mjs', '--fast'] }, 'has changed: args'],
  [{ id: 'renamed' }, 'is not registered'],
])(
  'a registration changed to %o fails the resume closed, and a cancel releases the run',
  async (registration, reason) => {
    const r = await pausedRun()
    const host = r.open({ registration })
    expect(await r.resume(r.id, host)).toMatchObject({
      status: 'failedClosed',
      reason: expect.stringContaining(reason),
    })
    await host.controls.cancel(r.id, 'person')
    expect(r.status().status).toBe('cancelled')
    expect(r.worktrees()).toEqual([])
  },
)

test.each([
  ["snapshot = '{broken'", 'snapshot is unreadable'],
  ['snapshot = \'{"context":{}}\'', 'snapshot is unreadable'],
  ['chart_version = 999', 'newer Troupe'],
])('a run with %s fails closed, and its result can still be had', async (damage, reason) => {
  const r = await pausedRun()
  const { store, controls, results } = r.troupe
  store.db.run(`UPDATE runs SET ${damage}`)
  const stored = store.runs.snapshot(r.id)
  expect(await r.resume(r.id)).toMatchObject({
    status: 'failedClosed',
    reason: expect.stringContaining(reason),
  })
  expect(store.runs.snapshot(r.id)).toEqual(stored)
  await controls.cancel(r.id, 'person')
  expect(r.status().status).toBe('cancelled')
  expect(await results.apply(r.id)).toEqual(['candidate.json'])
})

test('a snapshot from an older chart, in a state that is gone, re-enters at recovering', async () => {
  const r = await pausedRun()
  r.troupe.store.db.run(
    `UPDATE runs SET chart_version = 0, snapshot = json_set(snapshot, '$.value', 'renamed')`,
  )
  expect(outcomes(await r.resume(r.id))).toEqual(['kept', 'kept'])
})

test('a run that crashed while it was being cancelled is cancelled, not resumed', async () => {
  const r = await pausedRun()
  const ending = JSON.stringify({ status: 'cancelled', by: 'person', reason: '' })
  const sql = `UPDATE runs SET status = 'cancelling', ending = ?, snapshot = json_set(snapshot, '$.context.ending', json(?))`
  r.troupe.store.db.run(sql, ending, ending)
  await r.open().serve({ ...quietHost, autoResume: () => true })
  expect(r.status().status).toBe('cancelled')
  expect(r.tasks).toHaveLength(2)
})

test('a deleted worktree is made again, and a deleted repository fails closed and can be discarded', async () => {
  const r = await pausedRun()
  for (const path of r.worktrees()) rmSync(path, { recursive: true })
  expect(outcomes(await r.resume(r.id))).toEqual(['kept', 'kept'])

  const orphan = await pausedRun()
  rmSync(orphan.root, { recursive: true })
  expect(await orphan.resume(orphan.id)).toMatchObject({
    status: 'failedClosed',
    reason: expect.stringContaining('is gone'),
  })
  await orphan.troupe.results.discard(orphan.id)
  expect(orphan.worktrees()).toEqual([])
})

test('the lock files of a killed git do not stop a resume', async () => {
  const r = await pausedRun()
  writeFiles(join(r.root, '.git/refs/troupe', r.id), { 'attempt-2.lock': '', 'base.lock': '' })
  expect(outcomes(await r.resume(r.id))).toEqual(['kept', 'kept'])
})

test('a stored pid is signalled only if it is still the same process', async () => {
  const r = await pausedRun()
  const [stranger, orphan] = [bystander().pid!, bystander().pid!]
  const { processes } = r.troupe.store
  processes.add(r.id, { actor: 'attempt-2', pid: stranger, birth: 'another boot' })
  processes.add(r.id, { actor: 'attempt-2', pid: orphan, birth: await systemProcessTable()!.birthOf(orphan) })
  expect((await r.resume(r.id)).status).toBe('completed')
  expect([stranger, orphan].map(isAlive)).toEqual([true, false])
})

test('with no evidence about a possible orphan, the run fails closed, and checks again on resume', async () => {
  const r = await pausedRun({ processTable: null })
  const child = bystander()
  r.troupe.store.processes.add(r.id, { actor: 'attempt-2', pid: child.pid!, birth: null })
  expect(await r.resume(r.id)).toMatchObject({
    status: 'failedClosed',
    reason: expect.stringContaining(`pid ${child.pid}`),
  })
  expect(isAlive(child.pid!)).toBe(true)

  child.kill()
  while (child.signalCode === null) await sleep(10)
  expect((await r.resume(r.id)).status).toBe('completed')
})

test('a cancel releases a run whose doubt remains', async () => {
  const r = await pausedRun({ processTable: null })
  const { pid } = bystander()
  r.troupe.store.processes.add(r.id, { actor: 'attempt-2', pid: pid!, birth: null })
  await r.resume(r.id)
  await r.troupe.controls.cancel(r.id, 'person')
  expect(r.status().status).toBe('cancelled')
  expect(isAlive(pid!)).toBe(true)
})
