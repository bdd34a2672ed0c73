import { join } from 'node:path'
import { expect, test } from 'vitest'
import { hang, outcomes, rig, type Move, type RigOptions } from '../../support/rig.ts'
import { linesOf, scratchFolder, until } from '../../support/scratch.ts'

/** The metric is the sum of the files in parts/. */
function partsRig(options: RigOptions) {
  const log = join(scratchFolder(), 'runs')
  const judge = `echo begin >> ${log}; sleep 0.1; echo end >> ${log}; cat parts/* | awk '{ sum += $1 } END { print "distance: " sum }'`
  const registration = {
    command: 'sh',
    args: ['judge.mjs'],
    metricParserVersion: 'metric-lines-v1',
    repeats: 1,
    ...options.registration,
  }
  const r = rig({
    ...options,
    registration,
    files: { 'judge.mjs': judge, 'parts/a': '10\n', 'parts/b': '10\n', 'parts/c': '10\n' },
  })
  /** Every proposer of the first round has begun before any edits. */
  const together =
    (count: number, move: Move): Move =>
    async (hands) => (await until(() => r.tasks.length >= count), move(hands))
  const afterAttempts =
    (count: number, move: Move): Move =>
    async (hands) => {
      await until(() => r.troupe.store.attempts.count(r.troupe.catalog.list()[0]!.id) >= count)
      return move(hands)
    }
  return { ...r, log, together, afterAttempts, request: { mutable_globs: ['parts'] } }
}

const set =
  (part: string, value: number): Move =>
  ({ write }) =>
    write({ [`parts/${part}`]: `${value}\n` })

test('an overtaken candidate is merged onto the best and measured there, or rejected on a conflict', async () => {
  const r = partsRig({ moves: [] })
  r.moves.push(
    r.afterAttempts(1, set('b', 7)),
    r.together(4, set('a', 5)),
    r.afterAttempts(2, set('a', 1)),
    r.afterAttempts(2, set('a', 5)),
  )
  const run = await r.run({ ...r.request, parallel: 4, models: ['one', { model: 'two' }] })

  expect(run.attempts.map(({ outcome, metric, model }) => `${outcome} ${metric} ${model}`)).toEqual([
    'kept 22 one',
    'kept 25 two',
    'rejected null one',
    'rejected 22 two',
  ])
  expect(run.attempts[2]!.reason).toContain('conflicts with the best in parts/a')
  expect(run).toMatchObject({ kept: [2, 1], best: 22 })
  expect(r.git('show', 'autoresearch/toy-1:parts/a', 'autoresearch/toy-1:parts/b')).toBe('5\n7')
  expect(r.git('log', '--format=%s', 'main..autoresearch/toy-1')).toBe('Attempt 1\nAttempt 2')
  expect(r.worktrees()).toEqual([])
})

test.each([
  [1, false],
  [3, true],
])(
  'with maxParallelMeasurements %i, measurements overlap: %s, and each keep was measured as it stands',
  async (maxParallelMeasurements, overlaps) => {
    const r = partsRig({ moves: [], registration: { maxParallelMeasurements } })
    r.moves.push(...['a', 'b', 'c'].map((part) => r.together(3, set(part, 1))))
    const run = await r.run({ ...r.request, parallel: 3 })
    expect(run.kept.map((number) => run.attempts[number - 1]!.metric)).toEqual([21, 12, 3])
    expect(linesOf(r.log).join(' ').includes('begin begin')).toBe(overlaps)
  },
)

test('each proposer hears once what the others are trying, and what the person says', async () => {
  const heard: (string | undefined)[] = []
  const r = partsRig({ moves: [] })
  r.moves.push(
    (hands) => (hands.onProse!('Unroll the loop.'), r.afterAttempts(1, set('a', 1))(hands)),
    r.together(2, async (hands) => {
      await r.troupe.steering.guide(r.troupe.catalog.list()[0]!.id, 'Leave c alone.')
      heard.push(hands.reminder!(), hands.reminder!())
    }),
    set('b', 1),
  )
  await r.run({ ...r.request, parallel: 2 })
  expect(heard).toEqual([
    expect.stringMatching(/Leave c alone\.\nAttempt 1, .* is trying: Unroll the loop\./),
    undefined,
  ])
  expect(r.tasks[2]!.prompt).toContain('Guidance from the person who runs this: Leave c alone.')
})

test('a target ends the attempts that are under way', async () => {
  const r = partsRig({ moves: [] })
  r.moves.push(hang, r.together(2, set('a', 0)), hang)
  const run = await r.run({ ...r.request, parallel: 2, target: 20 })
  expect(run).toMatchObject({ status: 'completed', limit: 'target', kept: [2] })
  expect(r.tasks).toHaveLength(2)
})

test('a pause among parallel attempts repeats only the unfinished proposers', async () => {
  const r = partsRig({ moves: [hang, set('b', 1), hang, set('c', 1)] })
  const { id } = await r.start({ ...r.request, parallel: 2 })
  await until(() => r.tasks.length === 3)
  await r.troupe.controls.pause(id, 'person')
  r.moves.splice(0, 3, set('a', 1), hang, set('b', 20))
  const run = await r.resume(id, r.open())
  expect(outcomes(run)).toEqual(['kept', 'kept', 'rejected', 'kept'])
  expect([run.best, r.tasks.length]).toEqual([3, 6])
})
