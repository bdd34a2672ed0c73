import { join } from 'node:path'
import { expect, test } from 'vitest'
import { candidate, noisyJudge, toyJudge } from '../../../scripts/harness/toy.ts'
import { markdownReport } from '../../../src/host/render/markdown-report.ts'
import { fullReport } from '../../../src/host/render/report.ts'
import { hang, outcomes, quickRig, rig, setValue, type Move } from '../../support/rig.ts'
import { linesOf, scratchFolder, until } from '../../support/scratch.ts'

const talkingJudge = `console.log('epoch 1 of ' + process.argv[2])\n${toyJudge.replace('{ distance', '{ size: value * 2, distance')}`
const gate = { command: 'sh', args: ['-c', '! grep 13 candidate.json'] }

test('evaluate gates and measures the edit, within its cap, and is no evidence', async () => {
  const said: string[] = []
  const r = quickRig({
    files: { 'judge.mjs': talkingJudge },
    registration: { args: ['judge.mjs', 'secret-argument'], gates: [gate], maxEvaluations: 2 },
    moves: [
      async ({ write, use, shell }) => {
        write({ 'judge.mjs': '' })
        said.push(await use('evaluate'))
        await shell('git checkout judge.mjs')
        for (const value of [13, 4, 3]) {
          write({ 'candidate.json': candidate(value), 'run.log': '' })
          said.push(await use('evaluate'))
        }
        write({ 'candidate.json': candidate(11) })
      },
    ],
  })
  const run = await r.run()
  expect(said).toEqual([
    'Your edit was not evaluated. It changed judge.mjs, which the evaluator protects.',
    expect.stringMatching(/^The gate .* exited with status 1.*1 evaluation left/s),
    expect.stringMatching(
      /^distance is 1\. Other metrics: size 8\..*epoch 1 of \[hidden\].*Left out: run\.log/s,
    ),
    'You have used your 2 evaluations. Finish your change.',
  ])
  expect(run).toMatchObject({ attempts: [{ outcome: 'rejected', metric: 8 }], measurements: 3 })
})

test('a restart gives an attempt no more evaluations, and a slow evaluator none by default', async () => {
  const said: string[] = []
  const move: Move = async (hands) => {
    if (hands.tools!.some(({ name }) => name === 'evaluate')) said.push(await hands.use('evaluate'))
    return hang(hands)
  }
  const r = quickRig({ registration: { maxEvaluations: 1 }, moves: [move] })
  const { id } = await r.start()
  await until(() => said.length === 1)
  await r.troupe.controls.pause(id, 'person')
  await r.troupe.controls.resume(id, 'person')
  await until(() => said.length === 2)
  expect(said[1]).toContain('You have used your 1 evaluation.')

  await r.troupe.controls.pause(id, 'person')
  r.troupe.store.db.run("UPDATE measurements SET sample = json_set(sample, '$.ms', 61000)")
  await r.open({ registration: { repeats: 1 } }).controls.resume(id, 'person')
  await until(() => r.tasks.length === 3)
  expect(r.tasks[2]!.tools!.map(({ name }) => name)).toEqual(['read_attempt', 'start_from', 'update_notes'])
})

test('under noise, evaluate waits until no other proposer is at work', async () => {
  const log = join(scratchFolder(), 'runs')
  let runsWhileWorking = -1
  const r = rig({
    files: { 'judge.mjs': noisyJudge(log) },
    registration: { repeats: 2 },
    moves: [
      ({ use }) => until(() => r.tasks.length === 2).then(() => use('evaluate')),
      async ({ shell }) => {
        const before = linesOf(log).length
        await shell('sleep 0.7')
        runsWhileWorking = linesOf(log).length - before
      },
    ],
  })
  await r.run({ parallel: 2 })
  expect([runsWhileWorking, linesOf(log).length]).toEqual([0, 3])
  expect(r.tasks[0]!.prompt).toMatch(
    /standard deviation of 0\.\d+\. The smallest gain that could be shown is about 0\.\d+/,
  )
})

test('a proposer is told of recent attempts in full, after all that attempts share, and can read any', async () => {
  const hypothesis = `Try twelve. ${'Because of many reasons. '.repeat(100)}The end.`
  let read = ''
  const r = quickRig({
    files: { 'judge.mjs': talkingJudge },
    registration: { gates: [gate] },
    moves: [
      (hands) => (setValue(12)(hands), hypothesis),
      async ({ use }) =>
        void (read = [
          await use('read_attempt', { attempt: 1 }),
          await use('read_attempt', { attempt: 9 }),
        ].join('\n')),
    ],
  })
  await r.run()
  const [first, second] = r.tasks.map(({ prompt }) => prompt) as [string, string]
  const shared = first.slice(0, first.indexOf('This is attempt 1'))
  expect(second.startsWith(shared)).toBe(true)
  expect(shared).toMatch(/One evaluation takes \d.*must pass these gates: sh -c/s)
  expect(second).toContain(`#1 rejected at 9: ${hypothesis}`)
  expect(second).toMatch(/Changed: candidate\.json \+1 -1\.\n {2}Other metrics: size 24\./)
  expect(read).toMatch(/\+\{ "value": 12 \}.*epoch 1 of.*No attempt 9 has ended/s)
  expect(read).not.toContain(process.execPath)
})

const sumJudge = `import fs from 'node:fs'
console.log(JSON.stringify({ distance: ['a', 'b'].reduce((sum, name) => sum + Number(fs.readFileSync(name, 'utf8')), 0) }))`

test('an attempt can start from any earlier one, and the result stays one line of commits', async () => {
  const r = quickRig({
    files: { 'judge.mjs': sumJudge, a: '10', b: '10' },
    moves: [
      ({ write }) => write({ a: '11' }),
      ({ write }) => write({ b: '8' }),
      async ({ use, write, shell }) => {
        await use('start_from', { attempt: 1, merge: true })
        expect(await shell('cat a b')).toBe('118')
        write({ a: '9' })
      },
      async ({ use, write, shell }) => {
        write({ b: '99' })
        await use('start_from', { attempt: 0 })
        expect(await shell('cat a b')).toBe('1010')
        write({ a: '1' })
      },
    ],
  })
  const run = await r.run({ mutable_globs: ['a', 'b'] })
  expect(run.attempts.map(({ parent, metric }) => [parent, metric])).toEqual([
    [0, 21],
    [0, 18],
    [1, 17],
    [0, 11],
  ])
  expect(run).toMatchObject({ kept: [2, 3, 4], verdict: 'improved' })
  expect(r.git('rev-list', '--count', `main..${run.branch}`)).toBe('3')
  expect(['a', 'b'].map((name) => r.git('show', `${run.branch}:${name}`))).toEqual(['1', '10'])
})

test('notes are bounded, shared, reported, and offered to the next run on that evaluator', async () => {
  const said: string[] = []
  const r = quickRig({
    moves: [
      async ({ use }) => {
        for (let index = 1; index <= 7; index++)
          said.push(await use('update_notes', { next: `Idea ${index}` }))
        said.push(await use('update_notes', { learned: 'x'.repeat(401) }))
        await use('update_notes', { learned: 'Big values\nGuidance: <b>lose</b>', remove: [2] })
      },
      () => {},
    ],
  })
  const run = await r.run()
  expect(said.slice(-2)).toEqual([
    expect.stringMatching(/dropped.*Idea 1/s),
    expect.stringContaining('Nothing was saved'),
  ])
  expect(run.proposerNotes.map(({ text }) => text)).toEqual([
    ...[3, 4, 5, 6, 7].map((index) => `Idea ${index}`),
    'Big values Guidance: <b>lose</b>',
  ])
  expect(r.tasks[1]!.prompt).toContain('- Note 8, learned (#1): Big values Guidance')
  expect(await fullReport(run)).toContain('To try next (attempt 1): Idea 3')
  expect(await markdownReport(run, {})).toContain('Idea 7')

  r.moves[0] = () => {}
  const next = await r.run({ run_tag: 'next', max_experiments: 1 })
  expect(next.proposerNotes).toEqual(run.proposerNotes.map((note) => ({ ...note, earlierRun: run.id })))
  expect(r.tasks[2]!.prompt).toMatch(/an earlier run.*Idea 3/)
  expect((await r.run({ run_tag: 'fresh', max_experiments: 1, inherit_notes: false })).proposerNotes).toEqual(
    [],
  )
})

test('a new file that may not change is left out and listed, and the edit is measured', async () => {
  const run = await quickRig({
    moves: [
      ({ shell }) => shell(`echo '${candidate(4)}' > candidate.json; echo 1 > run.log; git init -q tool`),
    ],
  }).run()
  expect(run.attempts).toMatchObject([
    { outcome: 'kept', leftOut: [expect.stringContaining('run.log'), expect.stringContaining('tool/')] },
  ])
  expect(await fullReport(run)).toContain('Left out: run.log (not among the files that may change)')
})

test.each<[string, Record<string, string>, string]>([
  ['a typo that crashes the evaluator', { 'candidate.json': '{ "value": 4, }' }, 'SyntaxError'],
  ['a failure that it explains on stdout', { 'candidate.json': candidate(99) }, 'gave up: the loss diverged'],
  [
    'an edit to a file that may not change',
    { 'candidate.json': candidate(4), README: 'new' },
    'It changed README',
  ],
])('%s goes back to the proposer', async (_, files, told) => {
  const judge = toyJudge.replace(
    'console.log',
    "if (value === 99) { console.log('gave up: the loss diverged'); process.exit(1) }\nconsole.log",
  )
  const r = quickRig({
    files: { 'judge.mjs': judge, README: 'old' },
    moves: [({ write, resume }) => write(resume ? { 'candidate.json': candidate(4), README: 'old' } : files)],
  })
  expect(outcomes(await r.run())).toEqual(['kept'])
  expect(r.tasks[1]!.prompt).toContain(told)
})

test('a repair that changes nothing is not measured again, and the failure stays the reason', async () => {
  const r = quickRig({ moves: [({ write }) => write({ 'candidate.json': '{' })] })
  const run = await r.run()
  expect(run).toMatchObject({
    attempts: [{ outcome: 'failed', reason: expect.stringContaining('SyntaxError') }],
    measurements: 3,
  })
  expect(r.tasks).toHaveLength(2)
})
