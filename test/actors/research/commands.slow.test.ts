import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { toyJudge } from '../../../scripts/harness/toy.ts'
import { psTable } from '../../../src/actors/process/ps-table.ts'
import { systemProcessTable } from '../../../src/actors/process/system-table.ts'
import { outcomes, quickRig, rig, setValue } from '../../support/rig.ts'
import { isAlive, pidsIn, scratchFolder } from '../../support/scratch.ts'

const judgeThat = (before: string, after = '') => ({
  'judge.mjs': `import fs from 'node:fs'\nimport { spawn } from 'node:child_process'\n${before}\n${toyJudge}${after}`,
})

test('the metric is read after 50 MB of logs, of which only the end is kept', async () => {
  const run = await quickRig({
    files: judgeThat(
      `for (let i = 0; i < 50; i++) console.log(('{"progress":1}'.padEnd(99) + '\\n').repeat(10_000))`,
    ),
  }).run()
  expect(run).toMatchObject({ baseline: 7, best: 2 })
  expect(statSync(join(run.logs, 'attempt-1-evaluator-1.log')).size).toBeLessThan(1_100_000)
})

test('arguments, the environment and the folder are passed as given', async () => {
  const judge = `console.error(JSON.stringify([process.argv.slice(2), process.env.OMP_NUM_THREADS, process.env.MY_TOKEN]))
console.log('{"distance":1}')`
  const args = ['judge.mjs', '--warmup', 5, '--runs', 5, 'two words', '', '$HOME', '*']
  const registration = {
    args,
    cwd: 'eval',
    environment: { OMP_NUM_THREADS: 1, MY_TOKEN: 'given' },
    evaluatorFiles: ['eval/judge.mjs'],
  }
  const run = await rig({ files: { 'eval/judge.mjs': judge }, registration }).run()
  expect(readFileSync(join(run.logs, 'run-evaluator-baseline-1.log'), 'utf8')).toContain(
    '[["--warmup","5","--runs","5","two words","","$HOME","*"],"1","given"]',
  )
})

test("litter is nobody's fault, and is in no diff", async () => {
  const r = rig({
    files: judgeThat(
      `fs.mkdirSync('__pycache__', { recursive: true }); fs.writeFileSync('__pycache__/a.pyc', ''); fs.writeFileSync('out.txt', '')`,
    ),
    moves: [
      (hands) => {
        hands.write({ 'lib/__pycache__/b.pyc': '' })
        return setValue(5)(hands)
      },
      setValue(4),
    ],
  })
  const run = await r.run()
  expect(outcomes(run)).toEqual(['kept', 'kept'])
  expect(r.git('diff', '--name-only', 'main', run.bestCommit!)).toBe('candidate.json')
})

test('an evaluator may leave new files in its own protected folder', async () => {
  const r = rig({
    files: { ...judgeThat(`fs.writeFileSync('bench/last.log', '')`), 'bench/data': '' },
    registration: { evaluatorFiles: ['judge.mjs', 'bench'] },
    moves: [setValue(5), setValue(4)],
  })
  expect(outcomes(await r.run())).toEqual(['kept', 'kept'])
})

test.each([
  ['exits with an error', 'process.exitCode = 3', 'exited with status 3'],
  ['is killed', "process.kill(process.pid, 'SIGKILL')", 'was killed by SIGKILL'],
  [
    'times out and then exits with 0',
    "{ process.on('SIGTERM', () => process.exit(0)); setInterval(() => {}, 99) }",
    'timed out after 2 s',
  ],
  ['prints no metric', `console.log('{"distance":"0"}')`, 'last line was: {"distance":"0"}'],
  [
    'has its own file rewritten by the candidate',
    "fs.writeFileSync('judge.mjs', '')",
    'judge.mjs changed while the evaluator ran',
  ],
])('an evaluator that %s gives no score', async (_, fault, reason) => {
  const r = rig({ files: judgeThat('', `if (value === 3) ${fault}`), moves: [setValue(3), setValue(5)] })
  const run = await r.run({ timeout_ms: 2000 })
  expect(run.attempts[0]).toMatchObject({
    outcome: 'failed',
    metric: null,
    reason: expect.stringContaining(reason),
  })
  expect(run.best).toBe(2)
})

describe.each([
  ["this system's process table", systemProcessTable()],
  ['ps, as on macOS', psTable()],
])('with %s', (_, processTable) => {
  test.each([
    ['exits', ''],
    [
      'ignores SIGTERM past its timeout',
      "if (value === 15) { process.on('SIGTERM', () => {}); setInterval(() => {}, 99) }",
    ],
  ])('the whole tree of an evaluator that %s is gone before the next step', async (_, ending) => {
    const pids = join(scratchFolder(), 'pids')
    const leaveChildren = `for (const options of [{}, { detached: true }, { env: { PATH: process.env.PATH } }]) {
      const child = spawn('sh', ['-c', 'trap "" TERM; exec sleep 300'], { stdio: 'inherit', ...options })
      child.unref()
      fs.appendFileSync('${pids}', child.pid + '\\n' + process.pid + '\\n')
    }`
    let survivors: number[] | undefined
    const moves = [setValue(15), () => void (survivors = pidsIn(pids).filter(isAlive))]
    const run = await rig({
      processTable,
      registration: { repeats: 1 },
      files: judgeThat(leaveChildren, ending),
      moves,
    }).run({
      timeout_ms: 2000,
    })
    expect(run.baseline).toBe(7)
    expect(pidsIn(pids)).toHaveLength(6 * run.measurements)
    expect(survivors).toEqual([])
  })
})

test('with no process table, as on Windows, an ordinary run works and a timeout still ends the evaluator', async () => {
  const files = judgeThat('', 'if (value === 3) setInterval(() => {}, 99)')
  const run = await rig({ processTable: null, files, moves: [setValue(3), setValue(5)] }).run({
    timeout_ms: 2000,
  })
  expect(run).toMatchObject({
    status: 'completed',
    best: 2,
    attempts: [{ reason: expect.stringContaining('timed out') }, {}],
  })
})

test.each([
  [
    { files: judgeThat("console.error('no GPU found'); process.exit(4)") },
    /exited with status 4[^]*no GPU found[^]*The command: .*judge\.mjs/,
  ],
  [{ registration: { command: 'no-such-program' } }, /not found[^]*The command: no-such-program judge\.mjs/],
  [
    { workspace: { setup: 'sh -c "echo no network >&2; exit 2"' } },
    /setup command `sh -c .*status 2[^]*no network/,
  ],
])('a baseline that cannot be measured stops the run, with nothing spent (%#)', async (options, reason) => {
  const r = rig(options)
  expect(await r.run()).toMatchObject({
    status: 'failed',
    baseline: null,
    reason: expect.stringMatching(reason),
  })
  expect(r.tasks).toEqual([])
  expect(r.worktrees()).toEqual([])
})
