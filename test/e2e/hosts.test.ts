import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configure, dsh, projectRoot } from '../../scripts/harness/dsh.ts'
import { bash, call, say } from '../../scripts/harness/scripted-model.ts'
import { toyRegistration } from '../../scripts/harness/toy.ts'
import { linesOf } from '../support/scratch.ts'
import { research, stage } from './stage.ts'
import { turnStage } from './turn-stage.ts'

async function onNewerHost(turn: object, options: Parameters<typeof turnStage>[1] = {}) {
  const s = await turnStage('headless', options)
  const log = join(s.scratch, 'selections')
  const newer = { id: 'newer', name: join(projectRoot, 'test/support/newer-host.mjs'), config: { log } }
  await configure(s.home, 'headless', { turn: { mode: 'auto', ...turn } }, [{ insert: [newer] }])
  return { ...s, selections: () => linesOf(log).map((line) => JSON.parse(line)) }
}

test("with agent.model, a raise starts with the next request, and the person's effort is put back", async () => {
  const s = await onNewerHost({ adaptiveEffort: 'max' })
  await s.run('Find the race in the scheduler, and fix it.', [bash('echo 1 > a.txt'), bash('ls')])

  expect(s.requestsOf('executor').map(({ body }) => body.reasoning_effort)).toEqual(['high', 'max', 'max'])
  const own = s.selections().filter(({ agent }) => agent.startsWith('session-'))
  expect(own.map(({ reasoningEffort }) => reasoningEffort)).toEqual(['max', 'high'])
  expect(s.requestsOf('reviewer')).toHaveLength(1)
  expect((await s.status()).review.status).toBe('lgtm')
})

test("with agent.model, a child is on the judge's route from its first request", async () => {
  const s = await onNewerHost({
    allowPaidModels: true,
    modelRoutes: { 'mimo-v2.6-flash': 'deepseek-official' },
  })
  const job = { description: 'Look', prompt: 'Find every caller of sum, and list them.' }
  await s.run('Fix sum.', [call('subagent', { ...job, run_in_background: false })])
  expect(s.requestsOf('worker').map(({ model }) => model)).toEqual(['mimo-v2.6-flash'])
})

const onThisHost = (turn: object, options: Parameters<typeof turnStage>[1]) =>
  turnStage('headless', { ...options, turn: { mode: 'auto', ...turn } })

// Only a newer host gives a child the session's effort.
test.each([
  ['this host', onThisHost, 'enabled'],
  ['a newer host', onNewerHost, 'disabled'],
])('on %s, what a provider refuses is sent again unchanged', async (_, open, childsThinking) => {
  const s = await open(
    {
      allowPaidModels: true,
      modelRoutes: { 'mimo-v2.6-flash': 'deepseek-official' },
      reviewBeforeFinish: false,
    },
    {
      effort: 'off',
      worker: ({ model, step }) =>
        model.startsWith('mimo')
          ? { status: 404, error: 'No such model.' }
          : s.requestsOf('worker').length === 2
            ? { status: 500, error: 'Try again.' }
            : step === 0
              ? bash('ls')
              : say('Found them.'),
    },
  )
  s.expectRefusal('reasoning')
  const looks = [1, 2, 3, 4].map((n) => bash(`echo ${n}`))
  const job = {
    description: 'Look',
    prompt: 'Find every caller of sum, and list them.',
    run_in_background: false,
  }
  await s.run('Fix sum.', [...looks, bash('make test'), ...looks, bash('make check'), call('subagent', job)])

  expect(s.model.refusals).toHaveLength(1)
  expect(s.requestsOf('executor')).toHaveLength(12)
  expect(s.requestsOf('executor').at(-1)!.toolResults.at(-1)).toContain('Found them.')
  expect(s.requestsOf('worker').map(({ model }) => model)).toEqual([
    'mimo-v2.6-flash',
    'deepseek-v4-flash',
    'deepseek-v4-flash',
    'deepseek-v4-flash',
  ])
  const [, ...resent] = s.requestsOf('worker').map(({ body }) => body.thinking.type)
  expect(resent).toEqual(Array(3).fill(childsThinking))
  const { status, records } = await s.status()
  expect(status).toBe('completed')
  expect(JSON.stringify(records)).toMatch(/The provider refused high[^]*mimo-v2.6-flash failed/)
})

test("a child whose chosen model stays down goes on with dsh's own", async () => {
  const turn = {
    mode: 'auto',
    allowPaidModels: true,
    modelRoutes: { 'mimo-v2.6-flash': 'deepseek-official' },
  }
  const down = { status: 503, error: 'Down.', headers: { 'retry-after': '0.01' } }
  const s = await turnStage('headless', {
    turn,
    worker: ({ model }) => (model.startsWith('mimo') ? down : say('Found them.')),
  })
  await s.run('Fix sum.', [
    call('subagent', {
      description: 'Look',
      prompt: 'Find every caller of sum, and list them.',
      run_in_background: false,
    }),
  ])
  expect(s.requestsOf('worker').length).toBeGreaterThan(2)
  expect(s.requestsOf('executor').at(-1)!.toolResults[0]).toContain('Found them.')
})

test('patches and test runs in the background call the advisor, who sees the patched file', async () => {
  const s = await onNewerHost(
    { advisorModel: 'same' },
    { files: { Makefile: 'test:\n\t@echo "FAILED t.py::test_a - boom"; false\n' } },
  )
  const round = (n: number) => [
    call('apply_patch', { input: `*** Begin Patch\n*** Add File: try${n}.py\n+x = ${n}\n*** End Patch` }),
    call('bash', { command: 'make test', description: 'Test', run_in_background: true }),
    call('job_output', { job_id: `bash-${n}`, wait: true }),
  ]
  await s.run('Fix it.', [1, 2, 3].flatMap(round))
  expect(s.requestsOf('advisor')[0]!.prompt).toMatch(
    /test_a has failed 3 times[^]*Changed try2\.py[^]*make test: 3 runs, the latest failed/,
  )
})

test("the host's catalog prices a model, and the doctor names a default model that has no price", async () => {
  const s = await turnStage('headless', {})
  const providers = { groq: { baseURL: s.model.url, apiKeyEnv: 'DEEPSEEK_API_KEY' } }
  await configure(s.home, 'headless', {}, [{ id: 'llm-pi-ai', config: { providers } }])
  async function withDefault(provider: string, model: string) {
    writeFileSync(
      join(s.home, 'settings.yaml'),
      JSON.stringify({ 'agent-default-model': { provider, model } }),
    )
    const { exitCode, all } = await dsh(['--profile', 'headless', 'Hello.'], {
      home: s.home,
      cwd: s.root,
      model: s.model.url,
    })
    expect(exitCode, all).toBe(0)
    const { findings } = await s.json('doctor')
    return {
      usd: (await s.status()).spend[0].usd,
      findings: findings.filter(({ topic }: any) => topic === 'prices'),
    }
  }
  expect(await withDefault('groq', 'llama-3.1-8b-instant')).toEqual({
    usd: expect.toSatisfy((usd) => usd > 0),
    findings: [],
  })
  expect(await withDefault('deepseek-official', 'deepseek-next')).toMatchObject({
    usd: null,
    findings: [{ status: 'problem', text: expect.stringContaining('deepseek-official/deepseek-next') }],
  })
})

test('a dsh with no jobs says so, and still makes a run, which the CLI then knows', async () => {
  const s = await stage()
  const off = ['jobs', 'tool-jobs'].map((id) => ({ id, disabled: true }))
  await configure(s.home, 'headless', { research: { evaluatorRegistrations: [toyRegistration] } }, off)
  const { stderr, results } = await s.headless([research({ max_experiments: 1 })])
  expect(stderr).toContain('This dsh has no jobs. Without it, a tool waits for the run that it starts.')
  expect(results[0]).toContain('is completed')

  const { exitCode, stdout } = await s.cli('doctor', '--json')
  const { hosts, findings } = JSON.parse(stdout)
  expect(exitCode).toBe(1)
  expect(hosts).toMatchObject([{ version: '0.1.0-rc.8', profile: 'headless' }])
  expect(findings.filter(({ status }: any) => status !== 'ok')).toMatchObject([
    { topic: 'host', remedy: expect.stringContaining('provides jobs') },
  ])
})

test('/troupe doctor works with a database that cannot be opened, and finds nothing else wrong', async () => {
  const s = await stage({ profiles: ['web'] })
  mkdirSync(join(s.home, 'troupe'))
  writeFileSync(join(s.home, 'troupe', 'troupe.db'), 'Not a database. '.repeat(100))
  const web = await s.web()

  const { kind, text } = await web.command('/troupe doctor --json')
  const { hosts, findings } = JSON.parse(text)
  expect(kind).toBe('error')
  expect(hosts[0].features.filter(({ isOn }: any) => !isOn)).toMatchObject([{ name: 'moved sessions' }])
  expect(findings.filter(({ status }: any) => status === 'problem')).toMatchObject([{ topic: 'database' }])
  expect((await web.command('/troupe doctor')).text).toMatch(
    /^dsh 0\.1\.0-rc\.8, web profile[^]*thumbs +on[^]*Remedy: Stop dsh[^]*Found 1 problem\.$/,
  )
})
