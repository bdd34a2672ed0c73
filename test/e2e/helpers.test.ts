import { expect, test } from 'vitest'
import { bash, call, say, together, type ModelRequest } from '../../scripts/harness/scripted-model.ts'
import { until } from '../support/scratch.ts'
import { turnStage } from './turn-stage.ts'

const auto = { mode: 'auto', reviewBeforeFinish: false }
const files = {
  'sum.mjs': 'export const sum = (a, b) => 0\n',
  'sum.test.mjs': `import assert from 'node:assert'
import test from 'node:test'
import { sum } from './sum.mjs'
test('adds two numbers', () => assert.equal(sum(1, 2), 3))
`,
}
const setSum = (body: string) => bash(`sed -i 's/=> .*/=> ${body}/' sum.mjs`)
const runTests = bash('cd . && node --test | tail -40')
const looks = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => bash(`echo ${from + index}`))
const delegate = (prompt: string) =>
  call('subagent', { description: 'Look', prompt, run_in_background: false })
const efforts = (requests: ModelRequest[]) => requests.map(({ body }) => body.reasoning_effort).join(' ')

test('the advisor is asked on the third failure, and only once', async () => {
  const s = await turnStage('web', {
    files,
    turn: { ...auto, advisorModel: 'deepseek-v4-pro' },
    advisor: () => say('Return a + b.'),
  })
  await s.run('Fix sum.', [
    runTests,
    runTests,
    ...[10, 11, 12, 13, 14, 15].flatMap((value) => [setSum(`${value}`), runTests]),
  ])

  const [advice, ...more] = s.requestsOf('advisor')
  expect(more).toEqual([])
  expect(advice!.model).toBe('deepseek-v4-pro')
  expect(advice!.prompt).toMatch(
    /adds two numbers has failed 3 times[^]*11 == 3[^]*\+export const sum = \(a, b\) => 11[^]*1\. Changed .*=> 10/,
  )
  expect(s.requestsOf('executor').findIndex(({ text }) => text.includes('Return a + b.'))).toBe(6)
})

test('effort rises after a failing test, and falls back', async () => {
  const s = await turnStage('headless', { files, turn: auto, effort: 'low' })
  await s.run('Fix sum.', [...looks(4), runTests, ...looks(4, 4)])
  expect(efforts(s.requestsOf('executor'))).toBe('high high high low low high high high low low')
})

test.each(['headless', 'web'] as const)(
  'in %s, one delegation is refused and another allowed, on a cheaper route and within its cap',
  async (profile) => {
    const s = await turnStage(profile, {
      files,
      turn: {
        mode: 'auto',
        maxChildTurnRequests: 3,
        allowPaidModels: true,
        modelRoutes: { 'mimo-v2.6-flash': 'deepseek-official' },
      },
      worker: ({ step }) =>
        [delegate('Ask someone else to look into it.'), bash('echo hello > made.txt')][step] ?? bash('ls'),
    })
    await s.run('Fix sum.', [delegate('Read sum.mjs'), delegate('Find every caller of sum, and list them.')])

    expect(s.requestsOf('executor')[1]!.toolResults[0]).toContain(
      'The job is one tool call. Make that call yourself.',
    )
    const work = s.requestsOf('worker')
    expect(work.map(({ model }) => model)).toEqual(Array(3).fill('mimo-v2.6-flash'))
    expect(work[1]!.toolResults[0]).toContain('A child cannot delegate')
    expect(work[2]!.text).toContain('This is your last step')
    // The root's reviewer sees the child's edit, and the child's own turn started none.
    expect(s.requestsOf('reviewer').map(({ prompt }) => prompt.includes('+hello'))).toEqual([true])
    expect((await s.status()).spend).toContainEqual(
      expect.objectContaining({ role: 'worker', model: 'mimo-v2.6-flash', requests: 3 }),
    )
  },
)

test.each([
  ['auto', 'applied', 0.6, 'web'],
  ['manual', 'proposed', 0.5, 'headless'],
] as const)('with learning %s, a confirmed claim is %s', async (learning, state, weight, profile) => {
  const s = await turnStage(profile, {
    files,
    turn: { mode: 'auto', learning },
    reviewer: () => say('DEFECTS\n- sum.mjs subtracts, so "adds two numbers" fails.'),
  })
  await s.run('Fix sum.', [setSum('a - b'), runTests, say('Done.'), setSum('a + b'), runTests])
  const ledger = async () => (await s.json('ledger'))[0]
  expect(await ledger()).toMatchObject({
    weights: [{ role: 'reviewer', weight }],
    lessons: [{ id: 1, state, quality: 1 }],
  })

  await s.cli('ledger', learning === 'auto' ? 'revert' : 'approve', '1')
  expect((await ledger()).weights[0].weight).toBe(learning === 'auto' ? 0.5 : 0.6)
})

test("a raised effort does not stick to the session, and the person's own choice wins", async () => {
  const s = await turnStage('web', { files, turn: auto, effort: 'low' })
  await s.run('Fix sum.', [])
  await s.stop('SIGKILL')
  await s.run('Where is sum?', [])
  const choice = { provider: 'deepseek-official', model: 'deepseek-v4-flash', reasoningEffort: 'max' }
  await s.web().rpc('session.selectModel', { sessionId: s.sessionId(), ...choice })
  await s.run('Fix sum.', [])
  await s.web().rpc('session.selectModel', { sessionId: s.sessionId(), ...choice, reasoningEffort: 'low' })
  await s.run('Fix sum.', [runTests])
  expect(efforts(s.requestsOf('executor'))).toBe('high low max low low')
})

test('children that are proposed together are held to the caps, and single mode refuses', async () => {
  const jobs = ['callers', 'tests', 'docs'].map((what) => delegate(`Find all the ${what} of sum.`))
  const s = await turnStage('headless', { files, turn: { ...auto, maxConcurrent: 5 } })
  await s.run('Fix sum.', [together(...jobs)])
  expect(s.requestsOf('worker')).toHaveLength(2)
  expect(s.requestsOf('executor').at(-1)!.toolResults[2]).toContain(
    'no more than 2 children. Do the job yourself.',
  )

  await s.reconfigure({ config: { turn: { mode: 'single' } } })
  await s.run('Fix sum.', jobs.slice(0, 1))
  expect(s.requestsOf('worker')).toHaveLength(2)
  expect(s.requestsOf('executor').at(-1)!.toolResults[0]).toContain('single agent. Do the job yourself.')
})

test("with the children's requests spent, the executor's message to one is refused and the person's is not", async () => {
  const s = await turnStage('web', { turn: { ...auto, maxChildRequests: 1 } })
  const childId = () => until(() => s.requestsOf('worker')[0]?.sessionId)
  await s.run('Look.', [
    call('subagent', { description: 'Look', prompt: 'Find every caller of sum.' }),
    async () => call('send_message', { subagent_id: await childId(), message: 'Look again.' }),
  ])
  expect(s.requestsOf('executor').at(-1)!.toolResults[1]).toContain('1 request. Do the job yourself.')

  await s.web().rpc('subagent.prompt', {
    parentSessionId: s.sessionId(),
    childSessionId: await childId(),
    mode: 'continuable',
    content: [{ type: 'text', text: 'What did you read?' }],
  })
  await until(() => s.requestsOf('worker').at(-1)!.text.includes('What did you read?'))
})

test("the executor hears why a workflow's children did not start", async () => {
  const s = await turnStage('headless', { turn: auto })
  const script = "return await Promise.all([1, 2, 3, 4].map((n) => agent('Survey part ' + n)))"
  await s.run('Look.', [call('workflow', { script, meta: { name: 'survey', description: 'Survey' } })])
  expect(s.requestsOf('worker')).toHaveLength(2)
  expect(
    s.requestsOf('executor').map(({ text }) => text.match(/no more than 2 children\. Do the rest/g)?.length),
  ).toEqual([undefined, 1])
})

test('a thumb in the web app is evidence, and changing it replaces its lessons', async () => {
  const s = await turnStage('web', { files, turn: { mode: 'auto', learning: 'auto' } })
  await s.run('Fix sum.', [setSum('a + b')])
  const history = await s.web().rpc('session.history', { sessionId: s.sessionId() })
  const messageId = history.events.findLast(({ event }: any) => event.type === 'assistant/message').event.data
    .message.id
  const thumb = (rating: string, ifVersion: string | null) =>
    s.web().rpc('messageFeedback/put', {
      args: { request: { sessionId: s.sessionId(), messageId, rating, ifVersion } },
    })
  const weights = async () => (await s.status()).ledger.map(({ role, weight }: any) => `${role} ${weight}`)

  const up = await thumb('positive', null)
  expect(await weights()).toEqual(['reviewer 0.6', 'executor 0.6'])
  await thumb('negative', up.value.version)
  expect(await weights()).toEqual(['reviewer 0.4', 'executor 0.4'])
})
