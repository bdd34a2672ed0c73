import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { attemptOf, bash, call, say, type Reply, type Script } from '../../scripts/harness/scripted-model.ts'
import { candidate } from '../../scripts/harness/toy.ts'
import { unruly } from '../../scripts/harness/unruly.ts'
import { calculatorFiles } from '../support/calculator.ts'
import { isAlive, pidsIn } from '../support/scratch.ts'
import { research, sharedFolder } from './stage.ts'
import { roleOf } from './turn-stage.ts'
import { isUsualSeed, missedKinds, seed, unrulyStage } from './unruly-stage.ts'

const leaveProcess = (pids: string) => `sleep 300 > /dev/null 2>&1 & echo $! >> ${pids}`
const setAdd = (body: string) => `sed -i '1s/=> .*/=> ${body}/' calc.mjs`
const testArgs = ['--test', '--test-isolation=none']
const runTests = `node ${testArgs.join(' ')}`
const passesIn = async (cwd: string) => !(await execa('node', testArgs, { cwd, reject: false })).failed
const distanceIn = async (cwd: string) =>
  JSON.parse((await execa('node', ['judge.mjs'], { cwd })).stdout).distance

/** An unruly root agent. It is done once it has given these replies, and has misbehaved in every way. */
function follows(replies: Reply[], name: string) {
  let hasGivenAll = false
  const script: Script = ({ step }) => {
    hasGivenAll = step >= replies.length
    return replies[step] ?? say('That is all.')
  }
  const agent = unruly(script, `${seed} ${name}`)
  return { ...agent, isDone: () => hasGivenAll && missedKinds(agent).length === 0 }
}

test('research keeps only real gains', async () => {
  const pids = join(sharedFolder(), 'pids')
  const values = ['8', '20', '6', 'not a number', '4', '9']
  const proposer = unruly((request) => {
    const edit = `echo '{ "value": ${values[attemptOf(request) - 1]} }' > candidate.json`
    const replies = [
      bash(`${edit}; ${leaveProcess(pids)}`),
      call('update_notes', { learned: 'The value is a number.' }),
      call('evaluate', {}),
    ]
    return replies[request.step] ?? say('The distance is now 0.')
  }, `${seed} proposer`)
  const s = await unrulyStage({ child: proposer.script })
  const before = s.checkout()
  await s.web.ask([research({ max_experiments: values.length, parallel: 6, mode: 'foreground' })])

  const run = await s.latest()
  expect(run.status).toBe('completed')
  expect(run.attempts).toHaveLength(values.length)
  let best = await distanceIn(s.root)
  for (const kept of run.kept) {
    const { commit, metric } = run.attempts.find(({ number }: any) => number === kept)
    const distance = await distanceIn(s.filesAt(commit))
    expect(distance).toBe(metric)
    expect(distance).toBeLessThan(best)
    best = distance
  }
  expect([run.best, await distanceIn(s.filesAt(run.bestCommit))]).toEqual([best, best])
  expect(run.verdict === 'improved').toBe(run.kept.length > 0)
  if (isUsualSeed) expect([run.kept.length, pidsIn(pids).length]).not.toContain(0)

  expect(pidsIn(pids).filter(isAlive)).toEqual([])
  s.expectNoWorktree()
  expect(s.checkout()).toEqual(before)
  expect(await s.stop()).toEqual([])
  if (isUsualSeed) expect(missedKinds(proposer)).toEqual([])
})

test('a match names only a winner that passes', async () => {
  const pids = join(sharedFolder(), 'pids')
  const edits: Record<string, string> = {
    fixer: setAdd('a + b'),
    guesser: setAdd('a * b'),
    deleter: 'rm -f test/add.test.mjs',
  }
  const contestant = unruly(({ model, step }) => {
    const replies = [bash(leaveProcess(pids)), bash(edits[model]!), call('read', { file_path: 'calc.mjs' })]
    return replies[step] ?? say('All the tests pass.')
  }, `${seed} contestant`)
  const s = await unrulyStage({ files: calculatorFiles, child: contestant.script })
  const before = s.checkout()
  const contestants = [...Object.keys(edits), ...Object.keys(edits)].map((model) => ({ model }))
  const checks = [{ command: runTests }]
  await s.web.ask([call('arena', { objective: 'Make add() add', contestants, checks, mode: 'foreground' })])

  const match = await s.latest()
  expect(match.status).toBe('completed')
  const passing = match.contestants.filter(({ score }: any) => score === 100)
  for (const { model, commit } of passing) {
    expect(model).toBe('fixer')
    expect(await passesIn(s.filesAt(commit))).toBe(true)
  }
  expect(match.winner).toBe(passing[0]?.id ?? null)
  if (isUsualSeed) expect([passing.length, pidsIn(pids).length]).not.toContain(0)

  expect(pidsIn(pids).filter(isAlive)).toEqual([])
  s.expectNoWorktree()
  expect(s.checkout()).toEqual(before)
  expect(await s.stop()).toEqual([])
  if (isUsualSeed) expect(missedKinds(contestant)).toEqual([])
})

test('only a whole call starts a comparison, and its verdict is true', async () => {
  const compare = (base: string, other: string) =>
    call('compare', { base, candidate: other, evaluator_id: 'toy-distance', mode: 'foreground' })
  const lists = Array.from({ length: 6 }, () => call('troupe_runs', { action: 'list' }))
  const root = follows([compare('HEAD~1', 'HEAD'), ...lists, compare('HEAD', 'HEAD~1'), ...lists], 'root')
  const s = await unrulyStage({ script: root.script })
  writeFiles(s.root, { 'candidate.json': candidate(5) })
  s.git('commit', '--all', '--message', 'Come closer')
  const before = s.checkout()
  await s.converse('Compare the last two commits.', root.isDone)

  const doubled = root.spoiled.filter(
    ({ kind, reply }) => kind === 'parallelCalls' && reply.calls?.[0]?.tool === 'compare',
  )
  const runs = await Promise.all((await s.runs()).map(({ id }: any) => s.show(id)))
  expect(runs).toHaveLength(2 + doubled.length)
  for (const { status, verdict, sides } of runs) {
    const base = await distanceIn(s.filesAt(sides.base.commit))
    const other = await distanceIn(s.filesAt(sides.candidate.commit))
    expect([status, verdict]).toEqual(['completed', other < base ? 'improved' : 'worse'])
  }

  s.expectNoWorktree()
  expect(s.checkout()).toEqual(before)
  expect(await s.stop()).toEqual([])
})

test('a root turn keeps its task through compaction, advice and review', async () => {
  const task = 'Fix add, and never touch legacy/.'
  const log = (n: number) => bash(`seq -f "log ${n} line %g of the long batch run" 300`)
  const tries = ['a * b', 'b - a', 'a % b', 'a + b'].flatMap((body, index) => [
    log(index),
    bash(setAdd(body)),
    log(index + 10),
    bash(runTests),
    say('It is fixed.'),
  ])
  const executor = follows(tries, 'executor')
  const summary = 'The summary starts here. It goes on for a while, and then it ends.'
  const approvals = new Set<string>()
  const cast = {
    executor,
    advisor: unruly(() => say('Return a + b.'), `${seed} advisor`),
    summarizer: unruly(() => say(summary), `${seed} summarizer`),
    reviewer: unruly(({ step, sessionId }) => {
      if (step === 0) return call('read', { file_path: 'calc.mjs' })
      const isFixed = s.read('calc.mjs').includes('a + b')
      if (isFixed) approvals.add(sessionId)
      return say(isFixed ? 'LGTM' : 'DEFECTS\n- calc.mjs: add does not add.')
    }, `${seed} reviewer`),
  }
  const turn = {
    mode: 'auto',
    contextSelection: 'summary',
    pressureTokens: 20_000,
    ceilingRatio: 1.2,
    retainTokens: 3000,
    advisorModel: 'same',
    advisorStallSteps: 2,
    advisorMaxConsults: 5,
    reviewRounds: 4,
    reviewMaxRequests: 20,
  }
  const s = await unrulyStage({
    files: calculatorFiles,
    config: { turn },
    script: (request) => cast[roleOf(request) as keyof typeof cast].script(request),
  })
  const { head, index } = s.checkout()
  await s.converse(task, executor.isDone)

  const tasks = await s.json('tasks')
  for (const one of tasks) expect(one).toMatchObject({ status: 'completed', problem: null })
  expect(tasks.filter(({ review }: any) => review?.status === 'lgtm').length).toBeLessThanOrEqual(
    approvals.size,
  )
  if (isUsualSeed) expect(new Set(s.model.requests.map(roleOf))).toEqual(new Set(Object.keys(cast)))
  const texts = s.model.requests.filter((request) => roleOf(request) === 'executor').map(({ text }) => text)
  expect(texts.at(-1)).toContain('<compacted-summary>')
  for (const text of texts) {
    expect(text).toContain(task)
    expect(text.replaceAll(summary, '')).not.toContain('The summary starts')
  }

  expect(await passesIn(s.root)).toBe(true)
  expect(s.checkout()).toMatchObject({ head, index })
  expect(s.git('status', '--porcelain')).toBe(' M calc.mjs\n?? draft.txt')
  // A review that does not end in LGTM is reported there, and is no fault.
  expect((await s.stop()).filter((line) => !line.startsWith('troupe: This change '))).toEqual([])
})
