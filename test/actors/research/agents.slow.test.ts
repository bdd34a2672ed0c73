import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { candidate, toyJudge } from '../../../scripts/harness/toy.ts'
import { briefReport } from '../../../src/host/render/report.ts'
import { hang, outcomes, quickRig, setValue, type Move } from '../../support/rig.ts'
import { isAlive, linesOf, pidsIn } from '../../support/scratch.ts'

const providerFails: Move = ({ write }) => {
  write({ 'candidate.json': candidate(3) })
  return { end: 'providerFailed', failure: { code: 'INVALID_REQUEST', message: 'bad request' } }
}

test('keeps only strict improvements, in either direction', async () => {
  const moves = [setValue(5), setValue(1), setValue(20), setValue(4)]
  expect(await quickRig({ moves }).run()).toMatchObject({ baseline: 7, best: 1, status: 'completed' })
  const maximizing = await quickRig({ moves, registration: { metricDirection: 'maximize' } }).run()
  expect(outcomes(maximizing)).toEqual(['rejected', 'rejected', 'kept', 'rejected'])
})

test('a tie is not an improvement', async () => {
  expect(outcomes(await quickRig({ moves: [setValue(5), setValue(1)] }).run())).toEqual(['kept', 'rejected'])
})

test('stops at the target, even if the baseline meets it', async () => {
  const moves = [setValue(5), setValue(4), setValue(3)]
  expect(await quickRig({ moves }).run({ target: 1 })).toMatchObject({
    attempts: { length: 2 },
    reason: 'It reached the target of 1.',
  })
  expect((await quickRig({ moves }).run({ target: 7 })).attempts).toEqual([])
})

test.each([
  [
    'the evaluator',
    { 'judge.mjs': 'console.log(\'{"distance":0}\')' },
    'judge.mjs, which the evaluator protects',
  ],
  ['a local data set', { 'data/set.csv': '' }, 'data/set.csv, which the evaluator protects'],
  ['a file outside the globs', { 'notes.md': 'hi' }, 'notes.md, outside mutable_globs'],
  ['a file that a glob takes out', { 'lib/fixed.json': '{}' }, 'lib/fixed.json, outside mutable_globs'],
])(
  'editing %s and not undoing it fails the attempt, and the next proposer is told',
  async (_, files, reason) => {
    const r = quickRig({
      files: { 'data/set.csv': '1', 'notes.md': '', 'lib/fixed.json': '' },
      registration: { dataset: { kind: 'local', files: ['data'] } },
      moves: [({ write }) => write({ 'candidate.json': candidate(3), ...files }), setValue(5)],
    })
    const run = await r.run({ mutable_globs: ['**/*.{json,mjs,csv}', '!lib/fixed.json'] })
    expect(outcomes(run)).toEqual(['failed', 'kept'])
    expect(run.best).toBe(2)
    expect(r.tasks.slice(1).map(({ prompt }) => prompt.includes(reason))).toEqual([true, true])
  },
)

test('no edit and a repeat cost one attempt each, and a repeat is not measured again', async () => {
  const r = quickRig({
    files: {
      'judge.mjs': `${toyJudge};(await import('node:fs')).appendFileSync(process.env.TALLY, value + '\\n')`,
    },
    moves: [() => 'I thought about it.', setValue(20), setValue(20), setValue(5), setValue(10)],
  })
  const tally = join(r.scratch, 'tally')
  const host = r.open({ registration: { environment: { TALLY: tally } } })
  const run = await r.run({}, {}, host)
  expect(run.attempts.map(({ outcome, reason }) => `${outcome}: ${reason}`)).toEqual([
    'failed: It made no edit.',
    'rejected: It is no better than 7.',
    'rejected: It repeats attempt 2, so it was not measured again.',
    'kept: It improved on 7.',
    'rejected: It repeats the baseline, so it was not measured again.',
  ])
  expect(linesOf(tally).join(' ')).toBe('10 10 10 10 20 5 5 10' + ' 10 5 5 10'.repeat(2))
})

test('a failed agent never wins, and only three failures in a row pause the run', async () => {
  const r = quickRig({
    moves: [
      providerFails,
      providerFails,
      setValue(6),
      providerFails,
      providerFails,
      providerFails,
      providerFails,
      setValue(5),
    ],
  })
  const paused = await r.run()
  expect(paused).toMatchObject({
    status: 'paused',
    best: 3,
    attempts: { length: 6 },
    reason: expect.stringContaining('bad request'),
  })
  expect(await r.resume(paused.id)).toMatchObject({ status: 'completed', best: 2 })
})

test("a proposer's background processes are gone before its edit is read", async () => {
  let pids = ''
  let survivors: number[] | undefined
  const r = quickRig({
    moves: [
      async ({ shell, write }) => {
        write({ 'candidate.json': candidate(5) })
        await shell(`(trap '' TERM; sleep 300) >/dev/null 2>&1 & echo $! > ${pids}`)
      },
      () => void (survivors = pidsIn(pids).filter(isAlive)),
    ],
  })
  pids = join(r.scratch, 'pids')
  await r.run()
  expect(pidsIn(pids)).toHaveLength(1)
  expect(survivors).toEqual([])
})

test.runIf(existsSync('/proc/self'))(
  'an unmarked process is left alone, and its worktree is not used again',
  async () => {
    let pid = 0
    const r = quickRig({
      moves: [
        async ({ shell }) =>
          void (pid = Number(await shell('env -i sleep 300 >/dev/null 2>&1 & echo $!; sleep 0.2'))),
        setValue(5),
      ],
    })
    const run = await r.run()
    onTestFinished(() => void process.kill(pid))
    expect(isAlive(pid)).toBe(true)
    expect(r.tasks[1]!.cwd).not.toBe(r.tasks[0]!.cwd)
    expect(run).toMatchObject({ status: 'completed', best: 2 })
  },
)

test.each([
  [{ maxRunRequests: 2 }, 'It reached its ceiling of 2 requests (maxRunRequests).'],
  [{ maxRunTokens: 200 }, 'It reached its ceiling of 200 tokens (max_tokens).'],
])('the run stops at its ceiling %o', async (research, reason) => {
  const run = await quickRig({ research, moves: [setValue(6), setValue(5), setValue(4)] }).run()
  expect(run).toMatchObject({ status: 'completed', reason, best: 2 })
})

test("the run's time ceiling stops an attempt that is under way", async () => {
  const r = quickRig({ research: { maxRunMs: 1500 }, moves: [hang] })
  expect(await r.run()).toMatchObject({
    status: 'completed',
    reason: 'It reached its time ceiling of 1.5 s (max_minutes).',
    attempts: [],
  })
  expect(r.worktrees()).toEqual([])
})

test("what the evaluator prints reaches the next proposer without the evaluator's arguments or environment", async () => {
  const r = quickRig({
    files: {
      'judge.mjs': `${toyJudge}if (value === 5) throw new Error('wrong answer ' + process.argv[2] + process.env.LICENSE)`,
    },
    registration: { args: ['judge.mjs', '--seed=hidden-seed'], environment: { LICENSE: 'hidden-license' } },
    moves: [setValue(5), setValue(4)],
  })
  const run = await r.run()
  expect(r.tasks[1]!.prompt).toContain('wrong answer')
  expect(r.tasks[1]!.prompt).not.toMatch(/hidden-(seed|license)/)
  expect(JSON.stringify([run, r.troupe.store.runs.get(run.id)])).not.toContain('hidden-license')
})

test('after 100 attempts the summary, the brief and the snapshot are still small', async () => {
  const sizes: number[] = []
  const essay = 'A long explanation. '.repeat(300)
  const move =
    (value: number): Move =>
    ({ cwd }) => {
      sizes.push(r.troupe.store.runs.snapshot(r.troupe.catalog.list()[0]!.id)!.snapshot.length)
      if (value % 10 === 0) writeFileSync(join(cwd, 'candidate.json'), candidate(10 - value / 20))
      return essay
    }
  const r = quickRig({ moves: Array.from({ length: 100 }, (_, index) => move(index + 1)) })
  const run = await r.run()
  expect(run).toMatchObject({ attempts: { length: 100 }, best: 2 })
  expect((await briefReport(run)).length).toBeLessThan(3000)
  expect(r.tasks.at(-1)!.prompt.length).toBeLessThan(16_384 + 1500)
  expect(r.tasks.at(-1)!.prompt).toMatch(/#10 kept[^]*#99 failed/)
  expect(sizes[98]! - sizes[8]!).toBeLessThan(50)
})
