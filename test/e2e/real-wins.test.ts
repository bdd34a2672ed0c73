import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { attemptOf, bash, call, say } from '../../scripts/harness/scripted-model.ts'
import { noisyJudge } from '../../scripts/harness/toy.ts'
import { isAlive, linesOf, pidsIn, until } from '../support/scratch.ts'
import { proposes, research, runIdIn, sharedFolder, stage, summary } from './stage.ts'

const sumFiles = {
  'sum.mjs':
    'export const sum = (n, step) => { let s = 0; for (let i = 1; i <= n; i++) { step(); s += i } return s }\n',
  'sum.test.mjs':
    "import assert from 'node:assert'\nimport { sum } from './sum.mjs'\nassert.equal(sum(4, () => {}), 10, 'sum(4) is wrong')\n",
  'judge.mjs':
    "import { sum } from './sum.mjs'\nlet steps = 0\nsum(1000, () => steps++)\nconsole.log(`METRIC steps=${steps}`)\n",
}
const setSum = (body: string) => bash(`echo 'export const sum = (n) => ${body}' > sum.mjs`)

test('a faster but wrong candidate is stopped by a gate, and a repaired one is kept', async () => {
  const s = await stage({
    files: sumFiles,
    registration: {
      metricName: 'steps',
      metricParserVersion: 'metric-lines-v1',
      gates: [{ command: 'node', args: ['sum.test.mjs'] }],
      maxRepairs: 1,
    },
    child: (request) => {
      if (request.step % 2 === 1) return say('A formula')
      const isRepair = request.step > 0
      return setSum(
        attemptOf(request) === 1 ? `n * ${request.step}` : isRepair ? 'n * (n + 1) / 2' : 'n * n / 2',
      )
    },
  })
  await s.headless([research({ max_experiments: 2, mutable_globs: ['sum.mjs'], mode: 'foreground' })])
  const run = await s.latest()
  expect(summary(run)).toEqual(['failed null', 'kept 0'])
  expect(run.attempts[0].reason).toContain('sum(4) is wrong')
  expect(new Set(s.childRequests().map(({ sessionId }) => sessionId)).size).toBe(2)
  expect((await s.cli('report', run.id)).stdout).toMatch(/Verdict: improved[^]*## Kept[^]*## Not kept/)
})

test.each([
  { moment: 'a confirmation', parallel: 1, trappedRun: 8 },
  { moment: 'parallel attempts', parallel: 3, trappedRun: 7 },
  { moment: 'the final verification', parallel: 1, trappedRun: 11 },
])(
  'SIGKILL during $moment loses no measurement and counts no attempt twice',
  async ({ parallel, trappedRun }) => {
    const [log, pid] = ['log', 'pid'].map((name) => join(sharedFolder(), name)) as [string, string]
    const trap = `if (run === ${trappedRun}) { fs.writeFileSync('${pid}', String(process.pid)); await new Promise((end) => setTimeout(end, 300000)) }`
    const s = await stage({
      files: { 'judge.mjs': noisyJudge(log, trap) },
      registration: { repeats: 'auto', maxConfirmRuns: 12 },
      child: proposes(3, 3, 3),
    })
    const host = s.startHeadless([research({ max_experiments: 3, parallel })])
    await until(() => existsSync(pid))
    host.kill('SIGKILL')
    await until(() => !isAlive(host.pid!))

    const [{ id }] = await s.runs()
    await s.headless([call('autoresearch', { resume_run_id: id })])
    const run = await s.show(id)
    expect(run).toMatchObject({
      status: 'completed',
      verdict: 'improved',
      // The killed run is only in the log, and the run with spoiled files only in the records.
      measurements: linesOf(log).length,
    })
    expect([run.attempts.map(({ number }: any) => number), run.kept.length]).toEqual([[1, 2, 3], 1])
    expect(s.childRequests()).toHaveLength(6)
    expect([pidsIn(pid).filter(isAlive), s.worktrees()]).toEqual([[], []])
  },
)

test('in the web app, an evaluator is checked, a live run guided and a finished one extended', async () => {
  let release = () => {}
  const released = new Promise<void>((resolve) => (release = resolve))
  const s = await stage({
    profiles: ['web'],
    child: (request) => released.then(() => proposes(6, 5, 4)(request)),
  })
  const web = await s.web()
  expect((await web.command('/troupe check toy-distance')).text).toMatch(
    /^distance is 7\. It was measured once.*\nOne evaluation takes/,
  )
  expect(s.model.requests).toEqual([])

  const id = runIdIn((await web.ask([research({ max_experiments: 1 })]))[0])
  await until(() => s.childRequests().length === 1)
  await web.command(`/troupe guide ${id} Don't use --force.`)
  release()
  await s.reaches(id, 'completed')
  expect(s.childRequests()[1]!.text).toContain("runs this: Don't use --force.")

  await web.command(`/troupe extend ${id} 1`)
  await s.reaches(id, 'completed')
  await s.cli('extend', id, '1')
  expect(summary(await s.reaches(id, 'completed'))).toEqual(['kept 3', 'kept 2', 'kept 1'])
})
