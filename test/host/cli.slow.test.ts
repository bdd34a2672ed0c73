import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { candidate, toyRegistration } from '../../scripts/harness/toy.ts'
import { cliIn } from '../support/cli.ts'
import { hang, quickRig, setValue, type Move } from '../support/rig.ts'
import { until } from '../support/scratch.ts'

const cliFor =
  (env: Record<string, string>, cwd?: string) =>
  (...args: string[]) =>
    execa(process.execPath, [join(projectRoot, 'src/host/cli/main.ts'), ...args], { env, cwd, reject: false })

test('runs are listed newest first, through a DSH_HOME that is relative to the shell', async () => {
  const r = quickRig({ moves: [setValue(5), setValue(20), () => '\u001B[2Jcleared'] })
  const [older, newer] = [await r.run(), await r.run({ run_tag: 'second', max_experiments: 1 })]
  const cli = cliFor({ DSH_HOME: 'home', PWD: r.root }, r.scratch)

  expect(JSON.parse((await cli('runs', '--json')).stdout)).toMatchObject(
    [newer, older].map(({ id }) => ({ id, kind: 'research', status: 'completed' })),
  )
  expect(JSON.parse((await cli('show', older.id, '--json')).stdout)).toMatchObject({
    baseline: 7,
    best: 2,
    attempts: [
      { outcome: 'kept', metric: 2, reason: 'It improved on 7.' },
      { outcome: 'rejected', metric: 17 },
      { outcome: 'failed', metric: null, hypothesis: 'cleared' },
    ],
  })
})

test('a failure exits with 1 and a wrong command line with 2, each with its cause on stderr', async () => {
  const r = quickRig({ moves: [setValue(20)] })
  const { id } = await r.run()
  const cli = cliFor({ DSH_HOME: dirname(r.dataPath) })
  const failure = (exitCode: number, cause: string) => ({
    exitCode,
    stdout: '',
    stderr: expect.stringContaining(cause),
  })
  expect(await cli('apply', id)).toMatchObject(failure(1, 'has kept nothing'))
  expect(await cli('diff', id, '7')).toMatchObject(failure(1, 'no attempt "7"'))
  expect(await cli('show', 'r-0')).toMatchObject(failure(1, 'There is no run'))
  expect(await cli('show')).toMatchObject(failure(2, "missing required argument 'id'"))
})

test('with no dsh running, it cancels a paused run and cleans up after it', async () => {
  const r = quickRig({ moves: [setValue(5), hang] })
  const { id } = await r.start()
  await until(() => r.tasks.length === 2)
  const cli = cliFor({ DSH_HOME: dirname(r.dataPath) })
  expect((await cli('discard', id)).stderr).toContain('Cancel it first')

  await r.troupe.close()
  expect((await cli('cancel', id)).stdout).toContain('is cancelled')
  expect(r.worktrees()).toEqual([])
  expect(r.git('log', '--format=%s', 'main..autoresearch/toy-1')).toBe('Set the value to 5')
})

test('check finds the registration in a profile, measures the working tree, and leaves nothing', async () => {
  const r = quickRig({ files: { 'noisy.sh': 'echo "METRIC ms=$$"; echo "mb: 7"' } })
  const lines =
    'command: sh, metricName: ms, metricDirection: minimize, evaluatorFiles: [], metricParserVersion: metric-lines-v1'
  const patch = `\uFEFF- id: other
  config: { port: !!js process.env.PORT }
- id: troupe
  config:
    research:
      evaluatorRegistrations:
        - ${JSON.stringify(toyRegistration)}
        - { id: noisy, args: [noisy.sh], ${lines} }
        - { id: broken, args: [missing.sh], ${lines} }
`.replaceAll('\n', '\r\n')
  writeFiles(dirname(r.dataPath), {
    'profiles/headless/cordis.patch.yml': '[]',
    'profiles/web/cordis.patch.yml': patch,
  })
  writeFiles(r.root, { 'candidate.json': candidate(4) })
  const cli = cliFor({ DSH_HOME: dirname(r.dataPath), PWD: r.root }, join(r.dataPath, '../profiles/web'))

  expect((await cli('check', 'toy-distance')).stdout).toMatch(/^distance is 1\. It was the same in 4 runs\./)
  expect(JSON.parse((await cli('check', 'noisy', '--json')).stdout)).toMatchObject({
    noisy: true,
    otherMetrics: { mb: 7 },
  })
  expect(await cli('check', 'broken')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/exited with status[^]*missing\.sh/),
  })
  expect((await cli('check', 'toy')).stderr).toContain('Use one of: toy-distance, noisy, broken.')
  expect([r.troupe.catalog.list(), r.worktrees(), r.git('for-each-ref', 'refs/troupe')]).toEqual([[], [], ''])
})

test("in a report, a model's words stay words", async () => {
  const says =
    (value: number, words: string): Move =>
    (hands) => (void setValue(value)(hands), words)
  const r = quickRig({
    moves: [says(5, '=SUM(A1)\t| <img src=x> ![a](b)\r\n# Heading'), says(20, '"Open quote')],
  })
  const { id } = await r.run()
  const cli = cliIn(dirname(r.dataPath))

  const markdown = (await cli('report', id)).stdout
  expect(markdown).toContain(
    'the gain is 5, the same in every pair.**\n\ndistance: baseline 7, best 2 (71.4% lower)',
  )
  expect(markdown).toContain('| 1 | 2 | 5 | one | =SUM(A1) \\| \\<img src=x\\> \\!\\[a\\](b) \\# Heading |\n')
  expect(markdown).toMatch(
    /## Not kept[^]*It is no better than 2\.[^]*## Spend\n\n2 model requests, 200 tokens/,
  )
  const rows = (await cli('report', id, '--tsv')).stdout.split('\n').map((row) => row.split('\t'))
  expect(rows.map((row) => [row.length, row[6]])).toEqual([
    [10, 'hypothesis'],
    [10, "'=SUM(A1) | <img src=x> ![a](b) # Heading"],
    [10, `'"Open quote`],
  ])
  expect(JSON.parse((await cli('report', id, '--json')).stdout)[1]).toMatchObject({
    metric: 17,
    hypothesis: '"Open quote',
  })
})

test("extend holds to the profile's cap on active runs", async () => {
  const r = quickRig({ moves: [setValue(5), hang] })
  const { id } = await r.run({ max_experiments: 1 })
  await r.start({ run_tag: 'other' })
  const cli = cliIn(dirname(r.dataPath))
  const evaluatorRegistrations = [{ ...toyRegistration, command: process.execPath, repeats: 1 }]
  const configure = (research: object) =>
    writeFiles(dirname(r.dataPath), {
      'profiles/a/cordis.patch.yml': '- { id: troupe, config: {} }',
      'profiles/web/cordis.patch.yml': JSON.stringify([{ id: 'troupe', config: { research } }]),
    })
  configure({ evaluatorRegistrations })
  expect((await cli('extend', id)).stderr).toContain('already has an active research run')

  configure({ evaluatorRegistrations, maxActiveRunsPerRepository: 2 })
  expect((await cli('extend', id)).stdout).toContain('is queued')
})

test('the table stops at 50 runs and says so, while --all and --json have every one', async () => {
  const r = quickRig()
  const { id } = await r.run({ max_experiments: 1 })
  const { runs } = r.troupe.store
  for (let copy = 0; copy < 50; copy++)
    runs.insert({ ...runs.get(id)!, ...runs.snapshot(id)!, id: `r-${copy}`, commonDir: r.root })
  const cli = cliIn(dirname(r.dataPath))

  const { stdout } = await cli('runs')
  expect(stdout).not.toContain(id)
  expect(stdout).toMatch(/r-0 .*\n`troupe runs --all` lists the older ones too\.$/)
  expect((await cli('runs', '--all')).stdout).toContain(id)
  expect(JSON.parse((await cli('runs', '--json')).stdout)).toHaveLength(51)
})

test('init writes a file that runs nothing until it is trusted', async () => {
  const scripts = { test: 'node -e ""', bench: 'node bench/run.js' }
  const r = quickRig({ files: { 'package.json': JSON.stringify({ scripts }), 'bench/run.js': '' } })
  const cli = cliIn(dirname(r.dataPath), join(r.root, 'bench'))
  expect((await cli('init')).stdout).toContain('evaluatorFiles: [bench/run.js]')
  expect(await cli('init')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('exists already') })
  expect(await cli('check', 'bench')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('`troupe trust`'),
  })
  expect((await cli('trust')).stdout).toContain(r.read('troupe.yml'))
  expect((await cli('check', 'bench')).stdout).toMatch(/^ms is \d/)
})

test("a typed evaluator runs in the person's folder, and one that has no such metric lists its numbers", async () => {
  const r = quickRig({ files: { 'sub/bench.sh': 'echo "took 1.5 s"' } })
  const cli = cliIn(dirname(r.dataPath), join(r.root, 'sub'))
  const check = (name: string) => cli('check', '--run', 'sh bench.sh', '--minimize', name, '--json')
  expect(JSON.parse((await check('ms')).stdout)).toMatchObject({ value: 1500, unit: 'ms' })
  expect((await check('speed')).stderr).toContain('It has these numbers:\n  took: 1.5 s')
  expect(await cli('arena', 'Fix it', '-m', 'one', '-c', 'true')).toMatchObject({
    exitCode: 2,
    stderr: 'error: --model: Give at least 2.',
  })
  expect((await cli('compare', '--run', 'true', 'main')).stderr).toContain('has Troupe installed')
  expect(r.troupe.store.startRequests.ids()).toEqual([])
})
