// What a person or the host can do in the middle of a turn.
import { expect, test } from 'vitest'
import { bash, call, held, say } from '../../scripts/harness/scripted-model.ts'
import { until } from '../support/scratch.ts'
import { turnStage } from './turn-stage.ts'

const auto = { mode: 'auto' }
const greet = bash('echo hello > made.txt')
const delegate = (prompt: string) =>
  call('subagent', { description: 'Look', prompt, run_in_background: false })

async function reload(s: Awaited<ReturnType<typeof turnStage>>, turn: object) {
  await s.reconfigure({ config: { turn: { ...turn, retentionDays: 31 } } })
  await until(async () => (await s.status()).status === 'paused')
  await until(async () => (await s.web().command('/troupe tasks', s.sessionId()))?.kind === 'success')
}

test.each([
  ['before an edit', [], greet],
  ['before the answer', [greet], say('Done.')],
])('after a hot reload %s, the change is reviewed and the task ends', async (_, before, reply) => {
  const s = await turnStage('web', { turn: auto })
  const next = held()
  await s.begin('Greet.', [...before, next.script])
  await until(() => s.requestsOf('executor').length > before.length)
  await reload(s, auto)
  next.give(reply)
  await s.idle()
  expect(await s.status()).toMatchObject({ status: 'completed', review: { status: 'lgtm' } })
})

test("a child stays within the task's cap across a hot reload", async () => {
  const turn = { ...auto, maxChildRequests: 3 }
  const first = held()
  const s = await turnStage('web', {
    turn,
    worker: ({ step }) => (step === 0 ? first.script() : step < 6 ? bash('ls') : say('Nothing found.')),
  })
  await s.begin('Look.', [delegate('Find every caller of sum.')])
  await until(() => s.requestsOf('worker').length === 1)
  await reload(s, turn)
  first.give(bash('ls'))
  await s.idle()
  expect(s.requestsOf('worker')).toHaveLength(3)
})

test('a request that Troupe changed before a hot reload is sent again unchanged after it', async () => {
  const routes = { allowPaidModels: true, modelRoutes: { 'mimo-v2.6-flash': 'deepseek-official' } }
  const turn = { ...auto, ...routes, adaptiveEffort: 'max' }
  const [raised, rerouted] = [held(), held()]
  const s = await turnStage('web', {
    turn,
    worker: ({ model }) => (model.startsWith('mimo') ? rerouted.script() : say('Found them.')),
  })
  await s.begin('Find the race in the scheduler, and fix it.', [
    raised.script,
    delegate('Find every caller of sum.'),
  ])
  await reload(s, turn)
  raised.give({ status: 400, error: 'No such effort.' })
  await until(() => s.requestsOf('worker').length === 1)
  await reload(s, { ...turn, maxChildren: 9 })
  rerouted.give({ status: 404, error: 'No such model.' })
  await s.idle()

  const executor = s.requestsOf('executor')
  expect(executor.map(({ body }) => body.reasoning_effort)).toEqual(['max', 'high', 'high'])
  expect(executor.at(-1)!.toolResults[0]).toContain('Found them.')
  expect((await s.status()).status).toBe('completed')
})
