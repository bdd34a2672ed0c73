import { mkdirSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeFiles } from '../../../scripts/harness/repository.ts'
import { candidate } from '../../../scripts/harness/toy.ts'
import { fullReport } from '../../../src/host/render/report.ts'
import { quickRig, setValue, type Move, type RigOptions } from '../../support/rig.ts'
import { linesOf, scratchFolder } from '../../support/scratch.ts'

/** The distance to the number in a file. It logs which data it could see. */
const judge = (log: string) => `target=$(cat "$1"); value=$(tr -dc 0-9 < candidate.json)
echo "$1:" $(ls data/) >> '${log}'
echo "{\\"distance\\": $(( value > target ? value - target : target - value ))}"`

const data = { 'data/seen': '3', 'data/unseen': '1008' }

function holdoutRig({ files, registration, ...options }: RigOptions) {
  const log = join(scratchFolder(), 'runs')
  const r = quickRig({
    ...options,
    files: { 'judge.sh': judge(log), 'candidate.json': candidate(1010), ...files },
    registration: {
      command: 'sh',
      args: ['judge.sh', 'data/seen'],
      evaluatorFiles: ['judge.sh'],
      dataset: { kind: 'local', files: ['data'] },
      holdout: { command: 'sh', args: ['judge.sh', 'data/unseen'], files: ['data/unseen'] },
      ...registration,
    },
  })
  return { ...r, log }
}

test.each<[string, RigOptions['files'], (root: string) => void]>([
  ['is ignored', { '.gitignore': 'data' }, (root) => writeFiles(root, data)],
  ['is untracked', {}, (root) => writeFiles(root, data)],
  ['is tracked', data, () => {}],
  [
    'lies behind a link',
    {},
    (root) => {
      writeFiles(root, data)
      mkdirSync(join(root, '../disk'))
      renameSync(join(root, 'data'), join(root, '../disk/data'))
      symlinkSync(join(root, '../disk/data'), join(root, 'data'))
    },
  ],
])('a hold-out that %s reaches only its own command', async (how, files, prepare) => {
  let seen = ''
  const move: Move = async (hands) => {
    seen = `${await hands.shell('ls data/')} ${await hands.use('evaluate')}`
    return setValue(1009)(hands)
  }
  const r = holdoutRig({ files, moves: [move] })
  prepare(r.root)
  const run = await r.run()
  expect(seen).toMatch(/^seen distance is 1007/)
  expect(new Set(linesOf(r.log))).toEqual(new Set(['data/seen: seen', 'data/unseen: seen unseen']))
  expect(run).toMatchObject({
    verdict: 'improved',
    verification: { holdout: { estimate: { base: 2, result: 1 } } },
  })
  expect(run.notes.some((note) => note.startsWith('git tracks'))).toBe(how === 'is tracked')
  expect(r.tasks[0]!.prompt).not.toContain('unseen')

  expect(r.git('diff', '--name-only', 'main', run.branch!)).toBe('candidate.json')
  expect(await r.troupe.results.apply(run.id)).toEqual(['candidate.json'])
  expect(r.read('data/unseen')).toBe('1008')
})

test('a gain that is not on the hold-out is no win, and a better earlier attempt is shown as picked there', async () => {
  const r = holdoutRig({ files: data, moves: [setValue(1008), setValue(3)] })
  const run = await r.run()
  expect(run).toMatchObject({ kept: [1, 2], verdict: 'noGainShown', holdoutPick: { attempt: 1, value: 0 } })
  expect(await fullReport(run)).toMatch(
    /baseline 1007, best 0 .*did not show on the hold-out.*On the hold-out: baseline 2, best 1005 .*Attempt 1 does better on the hold-out, at 0\. It was picked/s,
  )

  expect(await r.troupe.steering.keep(run.id, '1')).toEqual({ dropped: [2], isReopened: true })
  const again = await r.resume(run.id)
  expect(again).toMatchObject({ kept: [1], verdict: 'improved', holdoutPick: null })
  expect(again.attempts[0]).toMatchObject({
    keptByHand: true,
    reason: expect.stringContaining('picked it on the hold-out'),
  })
})

test('a hold-out that cannot run stops the run before any proposer starts', async () => {
  const r = holdoutRig({
    files: data,
    registration: { holdout: { command: 'no-such-program', files: ['data/unseen'] } },
  })
  expect(await r.run()).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('The hold-out could not be started'),
  })
  expect(r.tasks).toEqual([])
})

test('a hold-out that changes during the run gives no verdict until it is put back', async () => {
  const r = holdoutRig({
    files: data,
    moves: [(hands) => (writeFiles(r.root, { 'data/unseen': '3' }), setValue(3)(hands))],
  })
  const run = await r.run()
  expect(run).toMatchObject({
    status: 'failedClosed',
    reason: expect.stringContaining('data/unseen has changed'),
  })
  writeFiles(r.root, data)
  expect(await r.resume(run.id)).toMatchObject({ verdict: 'noGainShown' })
})

test('hidden files that setup makes are taken out of a worktree', async () => {
  let seen = ''
  const move: Move = async (hands) => {
    seen = await hands.shell('ls data/')
    return setValue(1009)(hands)
  }
  const r = holdoutRig({
    files: {
      '.gitignore': 'data',
      'prepare.sh': 'mkdir -p data; printf 3 > data/seen; printf 1008 > data/unseen',
    },
    registration: { dataset: { kind: 'none' } },
    workspace: { setup: 'sh prepare.sh' },
    moves: [move],
  })
  writeFiles(r.root, data)
  expect(await r.run()).toMatchObject({ verdict: 'improved' })
  expect(seen.trim()).toBe('seen')
})

test('a hidden link to visible files is refused', async () => {
  const holdout = { command: 'sh', args: ['judge.sh', 'held'], files: ['held'] }
  const r = holdoutRig({ files: data, registration: { holdout } })
  symlinkSync('data/unseen', join(r.root, 'held'))
  await expect(r.run()).rejects.toThrow('a link makes it the same as data/unseen')
})

/** Prints the candidate's value as the distance, and `peak` as the case for that value and data gives it. */
const withPeak = (cases: string) => `value=$(tr -dc 0-9 < candidate.json)
case "$value $1" in ${cases} esac
echo "distance: $value"; echo "peak: $peak"`

test('a limit holds on the hold-out too', async () => {
  const r = holdoutRig({
    files: { ...data, 'judge.sh': withPeak(`"1009 data/unseen") peak='2 GB';; *) peak='90 MB';;`) },
    registration: { metricParserVersion: 'auto-v1', limits: { peak: { max: 100 } } },
    moves: [setValue(1009)],
  })
  const run = await r.run()
  expect(run).toMatchObject({ verdict: 'noGainShown', verification: { finding: 'outsideLimits' } })
  expect(run.verification!.breach).toBe('On the hold-out, peak is 2000, above its limit of 100.')
})

test.each([
  [1500, `1010*) peak='900 MB';; 1009*) peak='1.2 GB';; *) peak='40 GB';;`],
  ['110%', `1010*) peak=100;; 1009*) peak=109;; *) peak=119;;`],
])("comparing two attempts takes the limit %s from the run's baseline", async (max, cases) => {
  const r = holdoutRig({
    files: { ...data, 'judge.sh': withPeak(cases) },
    registration: { metricParserVersion: 'auto-v1', holdout: undefined, limits: { peak: { max } } },
    moves: [setValue(1009), setValue(1008)],
  })
  const { id, kept } = await r.run()
  expect(kept).toEqual([1])
  const compare = await r.troupe.start('compare', { evaluator_id: id, base: '2' }, r.caller)
  await compare.settled
  expect(await r.troupe.catalog.report(compare.id)).toMatchObject({
    verification: { finding: 'outsideLimits' },
  })
})
