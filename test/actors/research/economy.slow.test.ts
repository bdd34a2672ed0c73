// Limits, seeds, the screen, and the caps on a confirmation.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { outcomes, quickRig, rig, setValue, type RigOptions } from '../../support/rig.ts'
import { linesOf, scratchFolder } from '../../support/scratch.ts'

/** `script` has the candidate's `$value`, and prints its output. */
function shellJudge(script: string, registration: object = {}): RigOptions {
  return {
    files: { 'judge.sh': `value=$(tr -dc 0-9 < candidate.json)\n${script}` },
    registration: {
      command: 'sh',
      args: ['judge.sh'],
      evaluatorFiles: ['judge.sh'],
      metricParserVersion: 'auto-v1',
      ...registration,
    },
  }
}

test('a candidate outside a limit is rejected with that reason, and cannot hide the value', async () => {
  const script = `echo distance: $value
case $value in 9) echo 'peak: 1.2 GB';; 7) ;; 6) echo 'peak: 900 MB'; echo 'peak: 1 MB';; *) echo 'peak: 100 MB';; esac
echo accuracy: $(( value == 8 ? 79 : 90 ))`
  const limits = { peak: { max: 500 }, accuracy: { min: '90%' } }
  const r = quickRig({
    ...shellJudge(script, { limits, maxRepairs: 0 }),
    moves: [9, 8, 7, 6, 5].map(setValue),
  })
  const run = await r.run()
  expect(run.attempts.map(({ outcome, reason }) => `${outcome}: ${reason}`)).toEqual([
    'rejected: peak is 1200, above its limit of 500.',
    'rejected: accuracy is 79, below its limit of 81.',
    expect.stringMatching(/^failed: peak has a limit, but cannot be checked/),
    expect.stringMatching(/^failed: peak has a limit, but cannot be checked. The output has peak 2 times/),
    'kept: It improved on 10.',
  ])
  expect(r.tasks[0]!.prompt).toContain('peak at most 500, accuracy at least 81')

  await r.troupe.steering.keep(run.id, '1')
  expect(await r.resume(run.id)).toMatchObject({
    verdict: 'noGainShown',
    verification: { finding: 'outsideLimits' },
  })
})

test('each pair shares a seed that is never used again, so a lucky seed is not kept', async () => {
  const log = join(scratchFolder(), 'seeds')
  // Only the seed moves the metric, and the first look at a candidate is lucky.
  const script = `luck=$(grep -q "^$value " '${log}' || echo 5000); echo $value $TROUPE_SEED >> '${log}'
echo distance: $(( 90000 + TROUPE_SEED % 1000 - (value == 10 ? 0 : \${luck:-0}) - (value == 1 ? 50000 : 0) ))`
  const run = await rig({ ...shellJudge(script), moves: [setValue(11), setValue(1)] }).run()
  expect(outcomes(run)).toEqual(['rejected', 'kept'])
  expect(run.verification!.estimate).toMatchObject({ gain: 50_000 })
  const bySeed = [...Map.groupBy(linesOf(log), (line) => line.split(' ').at(-1)).values()]
  const pairs = bySeed.filter(({ length }) => length > 1)
  expect(pairs.map((lines) => new Set(lines).size)).toEqual(Array(7).fill(2))
  // Four of the baseline, and the probe.
  expect(bySeed.length - pairs.length).toBe(5)
})

test('the screen rejects the plainly bad before the evaluator runs', async () => {
  const log = join(scratchFolder(), 'runs')
  const script = `[ "$1" = quick ] || echo $value >> '${log}'
[ "$value" != 77 ] || { echo diverged; exit 1; }
echo distance: $value`
  const screen = { command: 'sh', args: ['judge.sh', 'quick'], margin: '20%' }
  const run = await quickRig({
    ...shellJudge(script, { screen }),
    moves: [50, 77, 11, 4].map(setValue),
  }).run()
  expect(run.attempts.map(({ reason }) => reason)).toEqual([
    'The screen gave 50, where the best gives 10.',
    expect.stringMatching(/^The screen exited with status 1.*diverged/s),
    'It is no better than 10.',
    'It improved on 10.',
  ])
  expect(new Set(linesOf(log))).toEqual(new Set(['10', '11', '4']))
})

const noisyScript = 'sleep 0.02; echo distance: $(( value * 100000 + TROUPE_SEED % 1000 ))'

test('a run says how long it will take, and pauses while its caps leave no room for a confirmation', async () => {
  const r = rig({ ...shellJudge(noisyScript, { maxConfirmMs: 50 }), moves: [setValue(4)] })
  const { id, ...paused } = await r.run()
  expect(paused).toMatchObject({
    status: 'paused',
    limit: 'maxConfirmMs',
    remedy: expect.stringContaining(`extend ${id} 1 --max-confirm-minutes`),
  })
  expect(paused.forecast).toMatch(/1 attempt to go.*likely to take another 3 min/)
  expect(await r.resume(id)).toMatchObject({ status: 'paused' })
  await expect(r.troupe.steering.extend(id, { attempts: 1 }, 'model')).rejects.toThrow('not finished')
  expect(r.tasks).toEqual([])

  await r.troupe.steering.extend(id, { attempts: 1, caps: { maxConfirmMs: 60_000 } }, 'person')
  expect(await r.resume(id)).toMatchObject({ verdict: 'improved', forecast: null })
})

test("a gain that is small beside the seed's luck is kept", async () => {
  const r = rig({
    files: {
      'judge.sh': 'echo "distance: $(( TROUPE_SEED % 100000 + $(tr -dc 0-9 < candidate.json) * 10 ))"',
    },
    registration: {
      command: 'sh',
      args: ['judge.sh'],
      evaluatorFiles: ['judge.sh'],
      metricParserVersion: 'auto-v1',
    },
    moves: [9, 8, 7, 6].map((value) => setValue(value)),
  })
  expect((await r.run()).attempts.map(({ reason }) => reason).join()).not.toContain('no better')
})
