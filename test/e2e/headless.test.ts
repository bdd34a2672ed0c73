import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { dsh } from '../../scripts/harness/dsh.ts'
import { attemptOf, bash, call, never, say } from '../../scripts/harness/scripted-model.ts'
import { candidate, toyJudge } from '../../scripts/harness/toy.ts'
import { isAlive, pidsIn } from '../support/scratch.ts'
import { proposes, research, runIdIn, sharedFolder, stage, summary } from './stage.ts'

test('a foreground run keeps only improvements, and a person applies them', async () => {
  const s = await stage({ child: proposes(6, 8, 4) })
  const { exitCode, stdout, stderr } = await s.headless([
    research({ max_experiments: 3, mode: 'foreground' }),
  ])
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' })
  expect(stdout).toContain('distance: baseline 7, best 1')
  const id = runIdIn(stdout)

  const exec = (...args: string[]) =>
    dsh(['plugin', '--profile', 'headless', 'exec', 'troupe', ...args], { home: s.home, cwd: s.root })
  expect(JSON.parse((await exec('runs', '--json')).stdout)).toMatchObject([
    { id, kind: 'research', status: 'completed' },
  ])
  const run = await s.show(id)
  expect(run).toMatchObject({
    baseline: 7,
    best: 1,
    branch: 'autoresearch/toy-1',
    spend: { requests: 6, tokens: 6300 },
  })
  expect(summary(run)).toEqual(['kept 3', 'rejected 5', 'kept 1'])
  expect(s.git('log', '--format=%s', 'main..autoresearch/toy-1')).toBe(
    'Set the value to 4\nSet the value to 6',
  )
  expect(s.git('status', '--porcelain')).toBe('')
  expect(s.worktrees()).toEqual([])

  expect((await s.cli('diff', id)).stdout).toContain('+{ "value": 4 }')
  expect((await exec('apply', id)).exitCode).toBe(0)
  expect(s.read('candidate.json')).toBe(candidate(4))
  expect(s.git('status', '--porcelain')).toBe(' M candidate.json')
  expect(await exec('apply', id)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('already holds this result'),
  })
})

test('a background run is a job, and dsh stays up until it has settled', async () => {
  const s = await stage({ child: proposes(6, 4) })
  const { exitCode, results } = await s.headless([
    research({ max_experiments: 2 }),
    call('job_list', {}),
    say('I will wait.'),
    call('job_output', { job_id: 'troupe-1' }),
  ])
  expect(exitCode).toBe(0)
  expect(results[1]).toMatch(/troupe-1 \[troupe\] running — research r-/)
  expect(results[2]).toContain('Attempt 2 kept at 1: Set the value to 4')
  expect(results[2]).toContain('[status: completed')
  expect(await s.latest()).toMatchObject({ status: 'completed', best: 1 })
})

test('job_output has live lines, and job_kill cancels the run but keeps what it had', async () => {
  const second = Promise.withResolvers<void>()
  const s = await stage({
    child: (request) => (attemptOf(request) === 1 ? proposes(6)(request) : (second.resolve(), never())),
  })
  const { results } = await s.headless([
    research(),
    () => second.promise.then(() => call('job_output', { job_id: 'troupe-1' })),
    call('job_kill', { job_id: 'troupe-1' }),
  ])
  expect(results[1]).toMatch(
    /^Baseline: distance is 7.\nOne evaluation takes .*\nAttempt 1 kept at 3: Set the value to 6\n\[status: running]$/,
  )
  expect(await s.latest()).toMatchObject({ status: 'cancelled', best: 3, branch: 'autoresearch/toy-1' })
  expect(s.worktrees()).toEqual([])
})

test('the proposer has file tools and a shell, cannot delegate, and cannot write outside its worktree', async () => {
  let root = ''
  const s = await stage({
    registration: { args: ['judge.mjs', '--token=argv-secret'], environment: { LICENSE: 'env-secret' } },
    child: ({ step }) =>
      [
        call('write', { file_path: join(root, 'by-tool'), content: 'x' }),
        bash(`touch ${root}/by-shell`),
        call('bash', {
          command: `touch ${root}/escalated`,
          description: 'x',
          sandbox_permissions: 'danger-full-access',
          justification: 'x',
        }),
        call('read', { file_path: 'candidate.json' }),
        call('edit', { file_path: 'candidate.json', old_string: '10', new_string: '4' }),
      ][step] ?? say('Closer'),
  })
  root = s.root
  await s.headless([research({ max_experiments: 1, mode: 'foreground', constraints: ['Use whole numbers'] })])

  expect(summary(await s.latest())).toEqual(['kept 1'])
  expect(s.git('status', '--porcelain')).toBe('')
  const [first] = s.childRequests()
  expect(first!.toolNames).toEqual(expect.arrayContaining(['read', 'write', 'edit', 'grep', 'bash']))
  expect(
    first!.toolNames.filter((name) => /subagent|workflow|ralph|autoresearch|troupe|send_message/.test(name)),
  ).toEqual([])
  expect(first!.prompt).toContain('Constraint: Use whole numbers')
  expect(JSON.stringify(s.childRequests().map(({ body }) => body))).not.toMatch(/argv-secret|env-secret/)
})

test('a proposer that never stops is ended by its caps, with its processes', async () => {
  const pids = join(sharedFolder(), 'pids')
  const linger = `echo '{"value": 3}' > candidate.json; sleep 300 >/dev/null 2>&1 & echo $! >> ${pids}; nohup sleep 300 >/dev/null 2>&1 & echo $! >> ${pids}`
  const s = await stage({
    research: { maxAgentRequests: 3, maxAgentMs: 5000 },
    child: (request) =>
      request.step === 0 ? bash(linger) : attemptOf(request) === 1 ? bash('true') : never(),
  })
  let survivors: number[] = []
  await s.headless([
    research({ max_experiments: 2, mode: 'foreground' }),
    () => {
      survivors = pidsIn(pids).filter(isAlive)
      return say('Done')
    },
  ])
  const run = await s.latest()
  expect(run.attempts.map(({ reason }: { reason: string }) => reason)).toEqual([
    'The agent was stopped at its ceiling of 3 requests.',
    'The agent was stopped at its time ceiling of 5 s.',
  ])
  expect(run.best).toBe(7)
  expect(s.childRequests().filter((request) => attemptOf(request) === 1)).toHaveLength(3)
  expect(pidsIn(pids)).toHaveLength(4)
  expect(survivors).toEqual([])
})

test("a refused account pauses the run with the provider's message, and it resumes", async () => {
  let isBroke = true
  const s = await stage({
    child: (request) => (isBroke ? { status: 402, error: 'Insufficient Balance' } : proposes(4)(request)),
  })
  const { stdout } = await s.headless([research({ max_experiments: 1, mode: 'foreground' })])
  expect(stdout).toMatch(/is paused\.\n.*Insufficient Balance/)

  isBroke = false
  const id = runIdIn(stdout)
  const { results } = await s.headless([
    call('autoresearch', { resume_run_id: id, max_experiments: 9 }),
    research({ run_tag: 'other' }),
    call('autoresearch', { resume_run_id: id, mode: 'foreground' }),
    call('troupe_runs', { action: 'diff', run_id: id }),
  ])
  expect(results[0]).toContain('max_experiments (it is 1)')
  expect(results[1]).toContain(`already has an active research run: ${id}`)
  expect(results[3]).toContain('+{ "value": 4 }')
  expect(summary(await s.show(id))).toEqual(['kept 1'])
})

test('evaluators are confined and get no secrets, unless the config says otherwise', async () => {
  const judge = `import { writeFileSync } from 'node:fs'
if (process.env.DEEPSEEK_API_KEY || process.env.DSH_HOME) throw new Error('saw a secret')
writeFileSync(process.argv[2], '')\n${toyJudge}`
  const s = await stage({ files: { 'judge.mjs': judge } })
  const outside = join(s.scratch, 'outside')
  const request = research({ max_experiments: 1, mode: 'foreground' })

  await s.reconfigure({ registration: { args: ['judge.mjs', outside] } })
  expect((await s.headless([request])).stdout).toMatch(/is failed[^]*`sandbox: false`/)
  expect(existsSync(outside)).toBe(false)
  expect(s.childRequests()).toEqual([])

  await s.reconfigure({ registration: { args: ['judge.mjs', outside], sandbox: false } })
  expect((await s.headless([request])).stdout).toContain('baseline 7, best 2')
  expect(existsSync(outside)).toBe(true)
})

test('bad calls are refused with the cause and the remedy, before anything is spent', async () => {
  const s = await stage({ registration: { command: 'no-such-program' } })
  const { results } = await s.headless([
    call('autoresearch', { objective: 'x' }),
    research({ evaluator_id: 'other' }),
    research({ max_experiments: 101 }),
    research({ max_experiment: 3 }),
    research({ repository: s.scratch }),
    call('troupe_runs', { action: 'show', run_id: 'r-0' }),
    research({ mode: 'foreground', target: null }),
  ])
  expect(results[0]).toMatch(/run_tag[^]*evaluator_id[^]*mutable_globs/)
  expect(results[1]).toContain('Use one of: toy-distance')
  expect(results[2]).toContain('above the cap of 100')
  expect(results[3]).toContain('max_experiment')
  expect(results[4]).toContain('git init')
  expect(results[5]).toContain('There is no run "r-0"')
  expect(results[6]).toMatch(/not found[^]*The command: no-such-program judge\.mjs/)
  expect(s.childRequests()).toEqual([])
})

test('a read-only session cannot start a run', async () => {
  const s = await stage()
  const { stdout } = await s.headless([research()], { DSH_PERMISSION_MODE: 'read-only' })
  expect(stdout).toContain('This session is read-only')
})

test('a bad config names its key, and keys that Troupe replaces get one warning', async () => {
  const s = await stage({ registration: { metricDirection: 'lower' } })
  const refused = await s.headless([])
  expect(refused.exitCode).toBe(0)
  expect(refused.stderr).toMatch(
    /"minimize"\|"maximize"[^]*research\.evaluatorRegistrations\[0\]\.metricDirection/,
  )

  await s.reconfigure({ registration: {}, research: { stateRoot: 'dsh-autoresearch', exportTsv: true } })
  const warned = await s.headless([])
  expect(warned.exitCode).toBe(0)
  expect(warned.stderr).toMatch(
    /^troupe: These research settings have no effect: stateRoot .*; exportTsv .*$/,
  )
})
