import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configure, projectRoot } from '../../scripts/harness/dsh.ts'
import { bash, call } from '../../scripts/harness/scripted-model.ts'
import { toyRegistration } from '../../scripts/harness/toy.ts'
import { linesOf } from '../support/scratch.ts'
import { research, stage } from './stage.ts'
import { turnStage } from './turn-stage.ts'

async function onNewerHost(turn: object) {
  const s = await turnStage('headless', {})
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
