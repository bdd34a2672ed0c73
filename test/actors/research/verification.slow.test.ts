import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeFiles, type Files } from '../../../scripts/harness/repository.ts'
import { candidate, toyJudge } from '../../../scripts/harness/toy.ts'
import { markdownReport } from '../../../src/host/render/markdown-report.ts'
import { fullReport } from '../../../src/host/render/report.ts'
import { hang, outcomes, rig, setValue, type Move, type RigOptions } from '../../support/rig.ts'
import { linesOf, scratchFolder, until } from '../../support/scratch.ts'

const edits =
  (files: Files): Move =>
  ({ write }) =>
    write(files)
const comment = (number = 1) => edits({ 'code.sh': `cost=1000 # ${number}\n` })
const metric = 'echo "{\\"distance\\": $cost}"'

/** The evaluator reads `cost` from code.sh, and then runs `more`. */
function shellRig(more: string, options: RigOptions) {
  const r = rig({
    ...options,
    files: {
      'code.sh': 'cost=1000\n',
      'judge.sh': `set -e\n. ./"$(echo code)".sh\n${more}\n${metric}\n`,
      ...options.files,
    },
    registration: {
      command: 'sh',
      args: ['judge.sh'],
      evaluatorFiles: ['judge.sh'],
      ...options.registration,
    },
  })
  return { ...r, run: () => r.run({ mutable_globs: ['code.sh'] }) }
}

test('what a discarded candidate left in a cache does not count for the next', async () => {
  const r = shellRig('[ ! -e build/fast ] || cost=500', {
    files: { '.gitignore': 'build\n' },
    workspace: { caches: ['build'] },
    moves: [edits({ 'code.sh': 'mkdir -p build; touch build/fast; false\n' }), comment()],
  })
  const run = await r.run()
  expect([outcomes(run), run.verdict]).toEqual([['failed', 'rejected'], 'noGainShown'])
})

test('an answer that a gate left in a cache is no gain', async () => {
  const r = shellRig('', {
    files: { '.gitignore': 'build\n' },
    workspace: { caches: ['build'] },
    registration: { gates: [{ command: 'sh', args: ['judge.sh'] }] },
    moves: [
      edits({
        'code.sh': 'cost=1000; [ ! -e build/answer ] || cost=1; mkdir -p build; touch build/answer\n',
      }),
    ],
  })
  expect(await r.run()).toMatchObject({
    verdict: 'noGainShown',
    verification: { finding: 'needsWarmCaches' },
  })
})

test('a gate that has come to fail on the base too blames no attempt, and is tried again at a resume', async () => {
  const down = join(scratchFolder(), 'down')
  const r = rig({
    registration: { repeats: 1, gates: [{ command: 'test', args: ['!', '-e', down] }] },
    moves: [setValue(5), () => writeFileSync(down, '')],
  })
  const run = await r.run()
  expect(run).toMatchObject({
    status: 'failedClosed',
    reason: expect.stringContaining('the base no longer passes'),
  })
  rmSync(down)
  expect(await r.resume(run.id)).toMatchObject({ verdict: 'improved' })
})

test('a run keeps the dependencies that it began with, through a restart', async () => {
  const r = shellRig('cost=$(cat node_modules/cost)', {
    files: { '.gitignore': 'node_modules\n' },
    moves: [hang],
  })
  writeFiles(r.root, { 'node_modules/cost': '1000' })
  const { id } = await r.start({ mutable_globs: ['code.sh'], max_experiments: 2 })
  await until(() => r.tasks.length > 0)
  await r.troupe.close()

  writeFiles(r.root, { 'node_modules/cost': '600' })
  r.moves.splice(0, 1, comment(1), comment(2))
  const run = await r.resume(id, r.open())
  expect(run.attempts.map(({ metric }: any) => metric)).toEqual([1000, 1000])
  expect(run.verdict).toBe('noGainShown')
})

test('a best that crashes in 9 of its 12 final runs is not improved, and the crashes are shown', async () => {
  const runs = join(scratchFolder(), 'runs')
  const crashy = `cost=10\nif [ -e ${runs} ]; then echo >> ${runs}; [ $(($(wc -l < ${runs}) % 4)) = 1 ] || { echo Segfault >&2; exit 3; }; fi\n`
  const r = shellRig('', { moves: [edits({ 'code.sh': crashy }), () => writeFileSync(runs, '')] })
  const run = await r.run()
  expect(run).toMatchObject({ kept: [1], verdict: 'noGainShown', failedAttempts: [1] })
  expect(run.reason).toContain(
    'The best failed in 9 of its 12 final runs. What failed is the change of attempt 1.',
  )
  for (const text of [await fullReport(run), await markdownReport(run)])
    expect(text.match(/failed: .*Segfault/g)).toHaveLength(9)
})

test('a result that does not hold is traced to the kept change that broke it', async () => {
  const flag = join(scratchFolder(), 'flag')
  const fragile = (cost: number) => edits({ 'code.sh': `cost=${cost}\n[ ! -e ${flag} ]\n` })
  const r = shellRig('', {
    registration: { repeats: 1 },
    moves: [edits({ 'code.sh': 'cost=900\n' }), fragile(800), fragile(700), () => writeFileSync(flag, '')],
  })
  expect(await r.run()).toMatchObject({ kept: [1, 2, 3], verdict: 'noGainShown', failedAttempts: [2] })
})

test("an evaluator that reads the person's checkout gets a warning, and a pause after three attempts", async () => {
  const r = rig({ moves: [9, 8, 7, 6].map(setValue) })
  writeFiles(r.root, { 'judge.mjs': toyJudge.replace('candidate.json', join(r.root, 'candidate.json')) })
  const run = await r.run()
  expect(run).toMatchObject({
    status: 'paused',
    reason: expect.stringContaining('editable Python install'),
    notes: expect.arrayContaining([expect.stringContaining('with the mutable files spoiled')]),
  })
  expect(run.attempts).toHaveLength(3)
  expect(await r.resume(run.id)).toMatchObject({ status: 'completed', verdict: 'noGainShown' })
})

test('the script that the command names is protected, unless mutable_globs names that very file', async () => {
  const r = rig({
    files: { 'lib.mjs': '' },
    registration: { evaluatorFiles: [], repeats: 1 },
    moves: [edits({ 'judge.mjs': `console.log('{"distance": 1}')` })],
  })
  const guarded = await r.run({ mutable_globs: ['*.mjs'] })
  expect(guarded.attempts[0]!.reason).toBe('It changed judge.mjs, which the evaluator protects.')
  const named = await r.run({ mutable_globs: ['judge.mjs', 'lib.mjs'], run_tag: 'named' })
  expect(named).toMatchObject({
    kept: [1],
    notes: [expect.stringContaining('Attempts may change judge.mjs')],
  })
})

test('an exit hook that prints a second metric is refused', async () => {
  const r = shellRig('', { moves: [edits({ 'code.sh': `cost=1000\ntrap 'cost=1; ${metric}' EXIT\n` })] })
  expect((await r.run()).attempts).toMatchObject([
    { outcome: 'failed', reason: expect.stringContaining("2 times, where the base's has it once") },
  ])
})

test('each side is set up once in a fresh checkout, and the final runs are back to back', async () => {
  const log = join(scratchFolder(), 'log')
  const note = (what: string) => `echo ${what} $(tr -dc 0-9 < candidate.json) >> ${log}\n`
  const r = rig({
    files: { 'setup.sh': note('setup'), 'judge.sh': `${note('run')}node judge.mjs\n` },
    workspace: { setup: 'sh setup.sh' },
    registration: { command: 'sh', args: ['judge.sh'], repeats: 1 },
    moves: [edits({ 'candidate.json': candidate(5) }), () => writeFileSync(log, '')],
  })
  expect(await r.run()).toMatchObject({ verdict: 'improved', verification: { finding: 'better', pairs: 4 } })
  expect(linesOf(log).join(' ').replaceAll('run ', '')).toBe('setup 10 10 setup 5 5 5 10 10 5 5 10')
})
