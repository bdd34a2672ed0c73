import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commitFiles, createRepository, writeFiles, type Files } from '../../../scripts/harness/repository.ts'
import { toyRegistration } from '../../../scripts/harness/toy.ts'
import { markdownReport } from '../../../src/host/render/markdown-report.ts'
import { fullReport } from '../../../src/host/render/report.ts'
import { rig, type RigOptions } from '../../support/rig.ts'
import { linesOf, scratchFolder, until } from '../../support/scratch.ts'

const judgedBy = (script: string, registration: object = {}): RigOptions => ({
  files: { 'judge.sh': script, value: '10\n' },
  registration: {
    command: 'sh',
    args: ['judge.sh'],
    evaluatorFiles: ['judge.sh'],
    metricParserVersion: 'metric-lines-v1',
    ...registration,
  },
})
const printsValue = 'echo "distance: $(cat value)"\n'

/** `main` has the rig's files, and the checked-out branch `work` has these on top. */
function branched(options: RigOptions, files: Files) {
  const r = rig(options)
  r.git('checkout', '--quiet', '-b', 'work')
  commitFiles(r.root, files)
  const start = (request: object = {}) =>
    r.troupe.start('compare', { evaluator_id: toyRegistration.id, base: 'main', ...request }, r.caller)
  async function run(request: object = {}): Promise<any> {
    const { id, settled } = await start(request)
    await settled
    return r.troupe.catalog.report(id)
  }
  return { ...r, start, run }
}

test('the candidate is the working tree, and the run uses no model and leaves the checkout alone', async () => {
  const r = branched(judgedBy(printsValue), { value: '8\n' })
  writeFiles(r.root, { value: '6\n' })
  const run = await r.run()
  expect(run).toMatchObject({
    status: 'completed',
    verdict: 'improved',
    base: r.git('rev-parse', 'main'),
    noisy: false,
    comparison: { pairs: 4, estimate: { base: 10, candidate: 6, gain: 4, low: 4, high: 4 } },
    sides: { base: { revision: 'main' }, candidate: { revision: null, values: [6, 6, 6, 6] } },
  })
  expect([r.tasks, r.worktrees(), r.git('status', '--short')]).toEqual([[], [], ' M value'])
  expect(await fullReport(run)).toMatch(/distance: base 10, candidate 6 \(40% lower\)[^]*Verdict: improved\./)
  expect(await markdownReport(run)).toContain('| 4 | 10 | 6 |')

  r.git('gc', '--quiet', '--prune=now')
  expect((await r.troupe.results.diff(run.id)).toString()).toContain('-10\n+6\n')
  await expect(r.troupe.results.apply(run.id)).rejects.toThrow('nothing to apply')
  await expect(r.troupe.steering.extend(run.id, { attempts: 1 }, 'person')).rejects.toThrow('is a comparison')
  await r.troupe.results.discard(run.id)
  expect(r.git('for-each-ref', 'refs/troupe')).toBe('')
})

test.each([
  ['minimize', 'worse'],
  ['maximize', 'improved'],
])('a named candidate leaves uncommitted work out: to %s, it is %s', async (metricDirection, verdict) => {
  const r = branched(judgedBy(printsValue, { metricDirection }), { value: '12\n' })
  writeFiles(r.root, { value: '1\n' })
  expect(await r.run({ candidate: 'HEAD' })).toMatchObject({
    verdict,
    notes: [],
    comparison: { estimate: { base: 10, candidate: 12 } },
  })
})

test.each([
  ['7', 'improved'],
  ['10', 'noGainShown'],
  ['13', 'worse'],
])('under noise, the sides take turns, and 10 to %s is %s', async (value, verdict) => {
  const log = join(scratchFolder(), 'log')
  const noisy = `cat side >> ${log}; echo "distance: $(cat value).$(( $(wc -l < ${log}) * 7 % 10 ))"\n`
  const options = judgedBy(noisy, { maxConfirmRuns: 16 })
  const r = branched({ ...options, files: { ...options.files, side: 'b\n' } }, { value, side: 'c\n' })
  const run = await r.run()
  const { gain, low, high } = run.comparison.estimate
  expect(run).toMatchObject({
    verdict,
    noisy: true,
    comparison: { pairs: expect.toSatisfy((pairs) => (verdict === 'noGainShown' ? pairs === 8 : pairs < 8)) },
  })
  expect(linesOf(log).join('')).toBe('bccb'.repeat(4).slice(0, 2 * run.comparison.pairs))
  expect([low < gain, gain < high, low < 10 - Number(value), 10 - Number(value) < high]).not.toContain(false)
})

test("both sides use the working tree's evaluator files, and only those", async () => {
  const r = branched(judgedBy('echo "distance: 99"', { args: ['bench/run.sh'], evaluatorFiles: ['bench'] }), {
    'bench/run.sh': 'echo "distance: 1"',
    'bench/old': '',
  })
  rmSync(join(r.root, 'bench/old'))
  writeFiles(r.root, { 'bench/run.sh': `test ! -e bench/old && ${printsValue}`, value: '3\n' })
  expect(await r.run({ candidate: 'work' })).toMatchObject({
    verdict: 'noGainShown',
    reason: expect.stringContaining('the same files'),
    comparison: { estimate: { base: 10, candidate: 10 } },
  })
})

test('each side runs its own setup, once', async () => {
  const log = join(scratchFolder(), 'log')
  const build = (value: number) => `echo ${value} > built; echo ${value} >> ${log}`
  const options = judgedBy('echo "distance: $(cat built)"')
  const r = branched(
    { ...options, files: { ...options.files, 'build.sh': build(9) }, workspace: { setup: 'sh build.sh' } },
    { 'build.sh': build(5) },
  )
  expect((await r.run()).comparison.estimate).toMatchObject({ base: 9, candidate: 5 })
  expect(linesOf(log)).toEqual(['9', '5'])
})

test("a file that the base tracks is not replaced by the checkout's ignored copy", async () => {
  const options = judgedBy('echo "distance: $(cat node_modules/value)"')
  const r = branched(
    { ...options, files: { ...options.files, 'node_modules/value': '10\n' } },
    { '.gitignore': 'node_modules\n' },
  )
  r.git('rm', '--quiet', '--cached', 'node_modules/value')
  writeFiles(r.root, { 'node_modules/value': '2\n' })
  expect((await r.run()).sides).toMatchObject({
    base: { values: [10, 10, 10, 10] },
    candidate: { values: [2, 2, 2, 2] },
  })
})

test.each([
  [
    'a gate that the candidate fails',
    { registration: { gates: [{ command: 'grep', args: ['10', 'value'] }] } },
    /candidate failed a gate in a fresh checkout\. The gate `grep 10 value`/,
  ],
  [
    'a base that cannot be measured',
    { script: `test -e new && ${printsValue}` },
    /The base failed in 4 of its 4 final runs/,
  ],
  [
    'a candidate that fails after its first run',
    {
      script: `test -e new && test -e once && exit 3; touch once; ${printsValue}`,
      workspace: { caches: ['once'] },
    },
    /The candidate failed in 4 of its 5 final runs[^]*status 3/,
  ],
  ['a setup that fails on the base', { workspace: { setup: 'test -e new' } }, /The base could not be set up/],
])('%s gives no verdict', async (_, { script = printsValue, registration, workspace }: any, reason) => {
  const r = branched({ ...judgedBy(script, registration), workspace }, { value: '1\n', new: '' })
  expect(await r.run()).toMatchObject({
    status: 'failed',
    verdict: null,
    reason: expect.stringMatching(reason),
  })
  expect(r.worktrees()).toEqual([])
})

test('a gate that only the base fails does not stop it', async () => {
  const gates = [{ command: 'test', args: ['-e', 'new'] }]
  expect(await branched(judgedBy(printsValue, { gates }), { value: '1\n', new: '' }).run()).toMatchObject({
    verdict: 'improved',
  })
})

test('it warns of a benchmark or a lockfile that differs between the sides', async () => {
  const r = branched(judgedBy(printsValue, { evaluatorFiles: [] }), {
    'judge.sh': 'echo "distance: 1"',
    'yarn.lock': '',
  })
  expect((await r.run()).notes).toEqual([
    expect.stringMatching(/names judge\.sh.*evaluatorFiles/),
    expect.stringMatching(/^yarn\.lock.*workspace\.setup/),
  ])
})

test('what cannot be compared is refused before a run exists', async () => {
  const r = branched(judgedBy(printsValue), { value: '1\n' })
  for (const base of [
    'mian',
    'main..work',
    '^main',
    '--all',
    'main:value',
    'main@{upstream}',
    'a\0b',
    '$(touch x)',
  ])
    await expect(r.start({ base }), base).rejects.toThrow('names no commit')
  await expect(r.start({ evaluator_id: 'other' })).rejects.toThrow('Use one of: toy-distance')
  await expect(r.start({ base: ' ' })).rejects.toThrow('The arguments are not valid')

  r.git('submodule', 'add', '--quiet', createRepository(join(r.scratch, 'lib'), { a: '1' }), 'lib')
  commitFiles(r.root, {})
  commitFiles(join(r.root, 'lib'), { a: '2' })
  await expect(r.start({ base: 'HEAD' })).rejects.toThrow('submodule lib at different commits')
  expect(r.troupe.catalog.list()).toEqual([])
})

/** Its third pair waits until `go` exists. */
function stalling(registration = {}) {
  const [log, go] = ['log', 'go'].map((name) => join(scratchFolder(), name)) as [string, string]
  const script = `echo x >> ${log}; [ $(wc -l < ${log}) -lt 5 ] || [ -e ${go} ] || sleep 300; ${printsValue}`
  return { ...branched(judgedBy(script, registration), { value: '1\n' }), log, go }
}

test('after a pause it goes on with the commits that it began with, and repeats one measurement', async () => {
  const r = stalling()
  const { id } = await r.start()
  await until(() => linesOf(r.log).length === 5)
  await r.troupe.controls.pause(id, 'person')
  expect(await r.troupe.catalog.report(id)).toMatchObject({
    status: 'paused',
    verdict: null,
    sides: { base: { values: [10, 10] } },
  })

  commitFiles(r.root, { value: '50\n', 'judge.sh': 'exit 1' })
  writeFiles('/', { [r.go]: '' })
  expect(await r.resume(id, r.open())).toMatchObject({
    verdict: 'improved',
    comparison: { estimate: { candidate: 1 } },
  })
  expect(linesOf(r.log)).toHaveLength(9)
  expect(r.troupe.catalog.events(id).filter(({ text }) => text.startsWith('A final run'))).toHaveLength(8)
})

test('it fails closed if its evaluator is gone at a resume', async () => {
  const r = stalling()
  const { id } = await r.start()
  await r.troupe.controls.pause(id, 'person')
  expect(await r.resume(id, r.open({ registration: { id: 'another' } }))).toMatchObject({
    status: 'failedClosed',
    reason: expect.stringContaining('is not registered'),
  })
})

test('when the time runs out, too few pairs show no gain', async () => {
  const r = stalling({ repeats: 2 })
  const { id } = await r.start({ max_minutes: 1 })
  await until(() => linesOf(r.log).length === 5)
  await r.troupe.controls.pause(id, 'person')
  r.troupe.store.runs.addActiveTime(id, 60_000)
  expect(await r.resume(id)).toMatchObject({
    status: 'completed',
    limit: 'max_minutes',
    verdict: 'noGainShown',
    comparison: { pairs: 2, estimate: null, reason: expect.stringContaining('Too few pairs') },
  })
})

test('sides whose package script differs are refused, unless both get one manifest', async () => {
  const manifest = (bench: string) => ({ 'package.json': JSON.stringify({ scripts: { bench } }) })
  const options = judgedBy(printsValue, { command: 'npm', args: ['run', 'bench'] })
  const r = branched(
    { ...options, files: { ...options.files, ...manifest('sh judge.sh') } },
    manifest('echo distance: 1'),
  )
  await expect(r.start()).rejects.toThrow('would not run the same benchmark')
  const pinned = r.open({ registration: { ...options.registration, evaluatorFiles: ['package.json'] } })
  const { id } = await pinned.start('compare', { evaluator_id: toyRegistration.id, base: 'main' }, r.caller)
  expect((await pinned.catalog.report(id)).notes).toEqual([expect.stringContaining('the same files')])
})
