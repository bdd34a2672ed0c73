// SIGKILL of a real dsh at each kind of moment. The resumed run must end as an unbroken one does.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash, call } from '../../scripts/harness/scripted-model.ts'
import { toyJudge } from '../../scripts/harness/toy.ts'
import { isAlive, linesOf, pidsIn, until } from '../support/scratch.ts'
import { proposes, research, sharedFolder, stage, summary, type StageOptions } from './stage.ts'

const values = [6, 5, 8]
const baseline = [10, 10, 10, 10]
// A gain is measured again, and then the value that it beat.
const search = [6, 6, 10, 5, 5, 6, 8]
const verification = [10, 5, 5, 10, 10, 5, 5, 10]
const unbroken = { attempts: ['kept 3', 'kept 2', 'rejected 5'], best: 2 }

const moments = ['baseline', 'proposal', 'before-ref', 'evaluation', 'after-ref'] as const
type Moment = (typeof moments)[number]

/** The first time that one of these moments is reached, a trap starts processes that are hard to end, and waits. */
async function stageWithTraps(trapped: readonly Moment[], options: StageOptions = {}) {
  const shared = sharedFolder()
  const [measured, trap, gitWrapper] = [join(shared, 'measured'), join(shared, 'trap'), join(shared, 'git')]
  const pidsAt = (moment: Moment) => join(shared, moment)
  const springs = (moment: Moment) => (trapped.includes(moment) ? `sh ${trap} ${pidsAt(moment)}` : 'true')
  writeFileSync(
    trap,
    `[ -e $1 ] && exit 0
trap '' TERM
sleep 300 >/dev/null 2>&1 & a=$!
node -e "require('child_process').spawn('sleep', ['300'], { detached: true, stdio: 'ignore' }).on('spawn', function () { console.log(this.pid); process.exit() })" > $1.new
printf '%s\\n' $a $$ >> $1.new; mv $1.new $1
wait`,
  )
  const atRef = (attempt: number, moment: Moment) =>
    `case "$*" in *update-ref*attempt-${attempt}*) ${springs(moment)};; esac`
  writeFileSync(
    gitWrapper,
    `#!/bin/sh\n${atRef(2, 'before-ref')}\ngit "$@"; code=$?\n${atRef(3, 'after-ref')}\nexit $code\n`,
    { mode: 0o755 },
  )
  const judge = `import { appendFileSync } from 'node:fs'
import { execSync } from 'node:child_process'
${toyJudge}
appendFileSync('${measured}', value + '\\n')
if (value === 10) execSync('${springs('baseline')}')
if (value === 5) execSync('${springs('evaluation')}')`

  const s = await stage({
    files: { 'judge.mjs': judge },
    research: { gitExecutable: gitWrapper, terminationGraceMs: 300 },
    child: (request) =>
      trapped.includes('proposal') && !existsSync(pidsAt('proposal'))
        ? bash(`echo half > half-made.txt; echo '{"value": 3}' > candidate.json; ${springs('proposal')}`)
        : proposes(...values)(request),
    ...options,
  })
  return {
    ...s,
    measured,
    comesTo: (moment: Moment) => until(() => existsSync(pidsAt(moment))),
    aliveAt: (moment: Moment) => pidsIn(pidsAt(moment)).filter(isAlive),
  }
}

const resume = (id: string) => call('autoresearch', { resume_run_id: id })

test('a run that is killed at each kind of moment carries on in either profile, and repeats only that', async () => {
  const s = await stageWithTraps(moments, {
    profiles: ['headless', 'web'],
    registration: { repeats: 'auto' },
  })
  let id: string | undefined
  for (const [at, moment] of moments.entries()) {
    const host =
      at % 2 === 0
        ? s.startHeadless([id ? resume(id) : research({ max_experiments: 3 })])
        : (await s.web()).host
    await s.comesTo(moment)
    expect(moments.slice(0, at).flatMap(s.aliveAt), `Orphans by the ${moment}`).toEqual([])
    host.kill('SIGKILL')
    await until(() => !isAlive(host.pid!))

    // A killed process holds its locks until its last thread has gone.
    const run = await until(async () => (await s.runs()).find(({ interrupted }: any) => interrupted))
    expect(s.aliveAt(moment), moment).not.toEqual([])
    id = run.id
  }
  await s.web()
  const run = await s.reaches(id!, 'completed')

  expect({ attempts: summary(run), best: run.best }).toEqual(unbroken)
  expect(linesOf(s.measured).map(Number)).toEqual([
    10,
    ...baseline,
    ...search.toSpliced(3, 0, 5),
    ...verification,
  ])
  expect(new Set(s.childRequests().map(({ sessionId }) => sessionId)).size).toBe(values.length + 1)
  expect(moments.flatMap(s.aliveAt)).toEqual([])
  expect(s.git('diff', '--name-only', 'main', 'autoresearch/toy-1')).toBe('candidate.json')
  expect(s.git('status', '--porcelain')).toBe('')
  expect(s.git('worktree', 'list').split('\n')).toHaveLength(1)
  expect(s.worktrees()).toEqual([])
})

test('a headless boot ends orphans, but does not resume the run', async () => {
  const s = await stageWithTraps(['evaluation'])
  const host = s.startHeadless([research({ max_experiments: 3 })])
  await s.comesTo('evaluation')
  host.kill('SIGKILL')
  await until(() => !isAlive(host.pid!))

  await s.headless([])
  expect(s.aliveAt('evaluation')).toEqual([])
  const run = await s.latest()
  expect(run).toMatchObject({ status: 'paused', stoppedBy: 'host' })
  expect(summary(run)).toEqual(['kept 3'])
})

test('SIGTERM during a proposal or an evaluation pauses the run before dsh exits', async () => {
  const trapped = ['proposal', 'evaluation'] as const
  const s = await stageWithTraps(trapped, { research: { terminationGraceMs: 60_000 } })
  let next = research({ max_experiments: 3, mode: 'foreground' })
  for (const moment of trapped) {
    const host = s.startHeadless([next])
    await s.comesTo(moment)
    host.kill('SIGTERM')
    await host

    const paused = await s.latest()
    expect(paused, moment).toMatchObject({ status: 'paused', stoppedBy: 'host' })
    expect(s.aliveAt(moment), moment).toEqual([])
    next = resume(paused.id)
  }
  await s.headless([next])
  expect(summary(await s.latest())).toEqual(unbroken.attempts)
})
