import { expect, test } from 'vitest'
import { attemptOf, call, never, type ModelRequest } from '../../scripts/harness/scripted-model.ts'
import { candidate } from '../../scripts/harness/toy.ts'
import { until } from '../support/scratch.ts'
import { proposes, research, runIdIn, stage, summary } from './stage.ts'

/** A run of two attempts, whose second proposer gets no reply until it is let through. */
async function stageHeldRun() {
  let isHeld = true
  const child = (request: ModelRequest) =>
    isHeld && attemptOf(request) === 2 ? never() : proposes(6, 4)(request)
  const s = await stage({ profiles: ['web'], child })
  const secondAttempts = () =>
    s.childRequests().filter((request) => attemptOf(request) === 2 && request.step === 0).length
  async function begin(mode = 'background') {
    const web = await s.web()
    const { sessionId } = await web.prompt([research({ max_experiments: 2, mode })])
    await until(() => secondAttempts() > 0)
    return { web, sessionId, id: (await s.runs())[0].id as string }
  }
  return { ...s, begin, secondAttempts, letThrough: () => (isHeld = false) }
}

test('a run finishes in the web profile, and /troupe shows, applies and discards it', async () => {
  const s = await stage({ profiles: ['web'], child: proposes(6, 4) })
  const web = await s.web()
  const [started] = await web.ask([research({ max_experiments: 2 })])
  expect(started).toContain('background job troupe-1')
  const id = runIdIn(started)
  expect(summary(await s.reaches(id, 'completed'))).toEqual(['kept 3', 'kept 1'])
  expect(
    s
      .childRequests()[0]!
      .toolNames.filter((name) => /subagent|workflow|ralph|autoresearch|troupe|ask_user/.test(name)),
  ).toEqual([])

  expect((await web.command('/troupe')).text).toMatch(new RegExp(`${id} +research +completed`))
  expect((await web.command(`/troupe diff ${id} 1`)).text).toContain('+{ "value": 6 }')
  expect(await web.command(`/troupe apply ${id}`)).toMatchObject({ kind: 'success' })
  expect(s.read('candidate.json')).toBe(candidate(4))
  expect(await web.command('/troupe aply')).toMatchObject({
    kind: 'error',
    text: expect.stringContaining('Did you mean apply?'),
  })
  expect(await web.command(`/troupe discard ${id}`)).toMatchObject({ kind: 'success' })
  expect(s.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main')
  expect(s.read('candidate.json')).toBe(candidate(4))
})

test("a person's pause outlasts the model and a restart, until the person resumes", async () => {
  const s = await stageHeldRun()
  const { web, id } = await s.begin()
  expect(await s.show(id)).toMatchObject({
    status: 'running',
    activity: 'attempt-2: proposing',
    interrupted: false,
  })
  expect((await s.cli('pause', id)).exitCode).toBe(0)
  s.letThrough()

  const refusals = await web.ask([
    call('troupe_runs', { action: 'pause', run_id: id }),
    call('troupe_runs', { action: 'resume', run_id: id }),
    call('autoresearch', { resume_run_id: id }),
  ])
  expect(refusals.slice(1)).toEqual(Array(2).fill(expect.stringContaining('only a person can resume it')))

  web.host.kill('SIGTERM')
  await web.host
  expect((await (await s.web()).command(`/troupe show ${id}`)).text).toContain('is paused')
  expect(s.secondAttempts()).toBe(1)

  expect((await s.cli('resume', id)).stdout).toContain('queued')
  expect(summary(await s.reaches(id, 'completed'))).toEqual(['kept 3', 'kept 1'])
})

test('a reload of the config pauses the run, and it carries on by itself', async () => {
  const s = await stageHeldRun()
  const { web, id } = await s.begin()
  s.letThrough()
  // dsh starts to watch its config some time after it serves, and may miss a write.
  await until(async () => {
    await s.reconfigure({ research: { maxExperiments: 50 } })
    return (await s.cli('log', id)).stdout.includes('Paused')
  })
  expect(summary(await s.reaches(id, 'completed'))).toEqual(['kept 3', 'kept 1'])
  expect((await web.command(`/troupe log ${id}`)).text).toMatch(
    /Paused\. dsh shut down or reloaded[^]*Resumed/,
  )
})

test('with autoResume off, a shut-down run waits for /troupe resume', async () => {
  const s = await stageHeldRun()
  await s.reconfigure({ research: { autoResume: false } })
  const { web, id } = await s.begin()
  web.host.kill('SIGTERM')
  expect((await web.host).exitCode).toBe(0)
  s.letThrough()

  const next = await s.web()
  expect((await next.command(`/troupe show ${id}`)).text).toContain('is paused')
  expect(await next.command(`/troupe resume ${id}`)).toMatchObject({ kind: 'success' })
  expect((await s.reaches(id, 'completed')).best).toBe(1)
})

test('of two hosts that start together, one takes the run', async () => {
  const s = await stageHeldRun()
  const { web, id } = await s.begin()
  web.host.kill('SIGKILL')
  await web.host
  s.letThrough()

  await Promise.all([s.web(), s.web()])
  expect(summary(await s.reaches(id, 'completed'))).toEqual(['kept 3', 'kept 1'])
  expect(s.secondAttempts()).toBe(2)
})

test('a run that crashes three times with no progress is given up', async () => {
  const s = await stageHeldRun()
  const first = await s.begin()
  let { web } = first
  for (const crashes of [1, 2, 3]) {
    await until(() => s.secondAttempts() === crashes)
    web.host.kill('SIGKILL')
    await web.host
    web = await s.web()
  }
  expect((await web.command(`/troupe show ${first.id}`)).text).toMatch(/is paused\.\n.*crashed 3 times/)
  expect(s.secondAttempts()).toBe(3)
})

test("a person's Stop cancels a foreground run", async () => {
  const s = await stageHeldRun()
  const { web, id, sessionId } = await s.begin('foreground')
  await web.rpc('session.cancel', { sessionId })
  expect(await s.reaches(id, 'cancelled')).toMatchObject({ stoppedBy: 'person', best: 3 })
})
