// SIGKILL of a real dsh at each kind of moment. The resumed run must end as an unbroken one does.
import { chmodSync, existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { attemptOf, bash, call } from '../../scripts/harness/scripted-model.ts'
import { toyJudge } from '../../scripts/harness/toy.ts'
import { isAlive, linesOf, pidsIn, until } from '../support/scratch.ts'
import { proposes, research, sharedFolder, stage, summary } from './stage.ts'

const values = [6, 5, 8]
const baseline = [10, 10, 10, 10]
// A gain is measured again, and then the value that it beat.
const search = [6, 6, 10, 5, 5, 6, 8]
const verification = [10, 5, 5, 10, 10, 5, 5, 10]
const unbroken = { attempts: ['kept 3', 'kept 2', 'rejected 5'], best: 2 }

type Moment =
  'the baseline' | 'a proposal' | 'an evaluation' | 'a commit, before its ref' | 'a commit, after its ref'

/** The first time that it is reached, the trap starts processes that are hard to end, and waits. */
async function stageWithTrap(moment: Moment, profile: 'headless' | 'web', repeats: 'auto' | 1 = 1) {
  const shared = sharedFolder()
  const [pids, measured, trap, gitWrapper] = ['pids', 'measured', 'trap', 'git'].map((name) =>
    join(shared, name),
  ) as [string, string, string, string]
  writeFileSync(
    trap,
    `[ -e ${pids} ] && exit 0
trap '' TERM
sleep 300 >/dev/null 2>&1 & a=$!
node -e "require('child_process').spawn('sleep', ['300'], { detached: true, stdio: 'ignore' }).on('spawn', function () { console.log(this.pid); process.exit() })" > ${pids}.new
printf '%s\\n' $a $$ >> ${pids}.new; mv ${pids}.new ${pids}
wait`,
  )
  const atRef = `case "$*" in *update-ref*attempt-2*) sh ${trap};; esac`
  writeFileSync(
    gitWrapper,
    `#!/bin/sh\n${moment.includes('before') ? atRef : ''}\ngit "$@"; code=$?\n${moment.includes('after') ? atRef : ''}\nexit $code\n`,
  )
  chmodSync(gitWrapper, 0o755)

  const trappedValue = { 'the baseline': 10, 'an evaluation': 5 }[moment as string]
  const judge = `import { appendFileSync } from 'node:fs'
import { execFileSync } from 'node:child_process'
${toyJudge}
appendFileSync('${measured}', value + '\\n')
if (value === ${trappedValue}) execFileSync('sh', ['${trap}'])`

  const s = await stage({
    profiles: [profile],
    files: { 'judge.mjs': judge },
    registration: { repeats },
    research: { gitExecutable: gitWrapper, terminationGraceMs: 300 },
    child: (request) =>
      moment === 'a proposal' && attemptOf(request) === 2 && !existsSync(pids)
        ? bash(`echo half > half-made.txt; echo '{"value": 3}' > candidate.json; sh ${trap}`)
        : proposes(...values)(request),
  })
  return { ...s, pids, measured }
}

test.each<{ moment: Moment; profile: 'headless' | 'web'; measured: number[]; sessions: number }>([
  { moment: 'the baseline', profile: 'headless', measured: [10, ...baseline, ...search], sessions: 3 },
  { moment: 'a proposal', profile: 'web', measured: [...baseline, ...search], sessions: 4 },
  {
    moment: 'an evaluation',
    profile: 'headless',
    measured: [...baseline, ...search.toSpliced(3, 0, 5)],
    sessions: 3,
  },
  { moment: 'a commit, before its ref', profile: 'web', measured: [...baseline, ...search], sessions: 3 },
  { moment: 'a commit, after its ref', profile: 'headless', measured: [...baseline, ...search], sessions: 3 },
])(
  'a run killed during $moment carries on in $profile, and repeats only that',
  async ({ moment, profile, measured, sessions }) => {
    const s = await stageWithTrap(moment, profile, 'auto')
    const start = [research({ max_experiments: 3 })]
    const web = profile === 'web' ? await s.web() : undefined
    const host = web?.host ?? s.startHeadless(start)
    await web?.prompt(start)
    await until(() => existsSync(s.pids))
    host.kill('SIGKILL')
    await until(() => !isAlive(host.pid!))

    const [{ id, interrupted }] = await s.runs()
    expect(interrupted).toBe(true)
    expect(pidsIn(s.pids).some(isAlive)).toBe(true)

    if (profile === 'web') await s.web()
    else await s.headless([call('autoresearch', { resume_run_id: id })])
    const run = await s.reaches(id, 'completed')

    expect({ attempts: summary(run), best: run.best }).toEqual(unbroken)
    expect(linesOf(s.measured).map(Number)).toEqual([...measured, ...verification])
    expect(new Set(s.childRequests().map(({ sessionId }) => sessionId)).size).toBe(sessions)
    expect(pidsIn(s.pids).filter(isAlive)).toEqual([])
    expect(s.git('diff', '--name-only', 'main', 'autoresearch/toy-1')).toBe('candidate.json')
    expect(s.git('status', '--porcelain')).toBe('')
    expect(s.git('worktree', 'list').split('\n')).toHaveLength(1)
    expect(s.worktrees()).toEqual([])
  },
)

test('a headless boot ends orphans, but does not resume the run', async () => {
  const s = await stageWithTrap('an evaluation', 'headless')
  const host = s.startHeadless([research({ max_experiments: 3 })])
  await until(() => existsSync(s.pids))
  host.kill('SIGKILL')
  await until(() => !isAlive(host.pid!))

  await s.headless([])
  expect(pidsIn(s.pids).filter(isAlive)).toEqual([])
  const run = await s.latest()
  expect(run).toMatchObject({ status: 'paused', stoppedBy: 'host' })
  expect(summary(run)).toEqual(['kept 3'])
})

test.each<Moment>(['a proposal', 'an evaluation'])(
  'SIGTERM during %s pauses the run before dsh exits',
  async (moment) => {
    const s = await stageWithTrap(moment, 'headless')
    await s.reconfigure({ research: { terminationGraceMs: 60_000 } })
    const host = s.startHeadless([research({ max_experiments: 3, mode: 'foreground' })])
    await until(() => existsSync(s.pids))
    host.kill('SIGTERM')
    await host

    const paused = await s.latest()
    expect(paused).toMatchObject({ status: 'paused', stoppedBy: 'host' })
    expect(pidsIn(s.pids).filter(isAlive)).toEqual([])
    await s.headless([call('autoresearch', { resume_run_id: paused.id })])
    expect(summary(await s.latest())).toEqual(unbroken.attempts)
  },
)
