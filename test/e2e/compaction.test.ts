import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { expect, test } from 'vitest'
import { configure, dsh } from '../../scripts/harness/dsh.ts'
import { bash, call, never, say, together, type ModelRequest } from '../../scripts/harness/scripted-model.ts'
import { jevKey, startJev } from '../support/jev-server.ts'
import { until } from '../support/scratch.ts'
import { turnStage } from './turn-stage.ts'

const tight = { pressureTokens: 20_000, ceilingRatio: 1.2, retainTokens: 3000 }
const rule = 'Never touch 「legacy/」, and keep   every line under 80 characters.'

/** About 2,500 tokens that no other step prints. */
const noise = (n: number) =>
  bash(
    `for i in $(seq 1 200); do echo "log ${n} line $i: value $((i * ${n} * 7919)) of the long batch run"; done`,
  )
const noises = (from: number, count: number) =>
  Array.from({ length: count }, (_, index) => noise(from + index))

const size = ({ body }: ModelRequest) => JSON.stringify(body).length / 4
const extend = (before: ModelRequest, after: ModelRequest) =>
  isDeepStrictEqual(after.body.messages.slice(0, before.body.messages.length), before.body.messages) &&
  isDeepStrictEqual(after.body.tools, before.body.tools)
const breaksIn = (requests: ModelRequest[]) =>
  requests
    .slice(1)
    .flatMap((after, index) => (extend(requests[index]!, after) ? [] : [{ before: requests[index]!, after }]))
const replacementsIn = (status: any) => status.records.filter(({ type }: any) => type === 'replacement')

test.each(['headless', 'web'] as const)(
  'in %s, with no key the context shrinks for free, keeps the rule and the cache, and can be recalled',
  async (profile) => {
    const s = await turnStage(profile, { turn: tight })
    let lost = ''
    const work = [
      ...noises(1, 6),
      together(...noises(7, 3)),
      ...noises(10, 12),
      (request: ModelRequest) => {
        lost = [1, 2, 3, 4]
          .map((n) => `log ${n} line 77: value ${77 * n * 7919} of`)
          .find((line) => !request.text.includes(line))!
        return call('recall', { query: lost })
      },
    ]
    // Only the web profile takes a second message, which no head protects.
    if (profile === 'web') await s.run('Hello.', [say('Hello.')])
    await s.run(`Study the logs. ${rule}`, work)

    const requests = s.requestsOf('executor')
    const breaks = breaksIn(requests)
    const status = await s.status()
    expect(breaks.length).toBeGreaterThanOrEqual(3)
    expect(replacementsIn(status)).toHaveLength(breaks.length)
    for (const { before, after } of breaks) {
      const added = after.toolResults.filter((result) => !before.toolResults.includes(result))
      expect(size(after) - added.join('').length / 4).toBeLessThan(size(before))
      expect(after.text).toContain(rule)
      expect(after.text.match(/<compacted-summary>/g)).toHaveLength(1)
    }
    expect(Math.max(...requests.map(size))).toBeLessThan(24_500)
    expect(requests.at(-1)!.toolResults.at(-1)).toContain(`${lost} the long batch run\n`)
    expect(s.model.requests).toHaveLength(requests.length)
    expect(status).toMatchObject({
      status: 'completed',
      extraUsd: 0,
      spend: [{ role: 'executor', requests: work.length + 1 }],
    })
    expect(status.records).toContainEqual(
      expect.objectContaining({ type: 'decision', by: 'local', reason: 'no-api-key' }),
    )
  },
)

test('a summary that is cut off or fails gives way to selection, and the session goes on', async () => {
  const replies = [
    { text: 'Half a', isCutOff: true },
    { status: 400, error: 'No.' },
  ]
  const s = await turnStage('web', {
    turn: { ...tight, contextSelection: 'summary' },
    summarizer: () => replies.shift() ?? say('A summary of the work so far.'),
  })
  await s.run('Hello.', [say('Hello.')])
  await s.run(`Study the logs. ${rule}`, noises(1, 20))

  const status = await s.status()
  expect(replacementsIn(status).map(({ method }: any) => method)).toEqual(
    expect.arrayContaining(['selection', 'summary']),
  )
  const summarized = s
    .requestsOf('executor')
    .filter(({ text }) => text.includes('A summary of the work so far.'))
  expect(summarized.length).toBeGreaterThan(0)
  for (const { text } of summarized) expect(text).toContain(rule)
  expect(status.spend).toMatchObject([{ role: 'executor', requests: 21 }, { role: 'summarizer' }])
})

test('Jev re-ranks the shortlist, and its key is written nowhere', async () => {
  // It likes only the piece of each request that the local judge likes least.
  const liked: string[] = []
  const jev = await startJev((id, { state, questions }: any) => {
    if (questions[id].type !== 'noul') return undefined
    const isLast = id === Object.keys(questions).at(-1)
    if (isLast) liked.push(state.pieces[id].text.slice(0, 200))
    return Number(isLast)
  })
  const s = await turnStage('headless', {
    turn: { ...tight, ...jev.settings, recordFile: '../records.jsonl' },
  })
  await s.run('Study the logs.', noises(1, 9))

  expect(liked.length).toBeGreaterThan(1)
  expect(breaksIn(s.requestsOf('executor'))[0]!.after.text).toContain(liked[1])
  expect(jev.refused).toEqual([])
  const status = await s.status()
  expect(status.spend).toContainEqual(expect.objectContaining({ role: 'jev', requests: jev.requests.length }))
  expect(readFileSync(join(s.scratch, 'records.jsonl'), 'utf8')).toContain('"by":"jev"')

  const data = readdirSync(join(s.home, 'troupe'), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  )
  const written = [
    ...data.map(({ parentPath, name }) => join(parentPath, name)),
    join(s.scratch, 'records.jsonl'),
  ]
  expect(written.filter((path) => readFileSync(path).includes(jevKey))).toEqual([])
})

test('after a kill, the archive is there for its own session alone, which also opens without Troupe', async () => {
  const s = await turnStage('web', { turn: { ...tight, mode: 'auto' } })
  await s.run('Study the logs.', [...noises(1, 9), bash('echo 1 > new.txt')])
  await s.stop('SIGKILL')
  await s.run('Look back.', [call('recall', { ids: ['1'] })])
  expect(s.requestsOf('executor').at(-1)!.toolResults.at(-1)).toContain('log 1 line 200: value 1583800 of')

  const other = await s.web().session()
  await s.begin('Wait.', [say('Waiting.'), call('recall', { ids: ['1'] })]).then(s.idle)
  await s
    .web()
    .rpc('session.prompt', { sessionId: other, mode: 'queue', content: [{ type: 'text', text: 'Pry.' }] })
  await expect
    .poll(() => s.requestsOf('executor').at(-1)!.toolResults, { timeout: 20_000 })
    .toEqual(['Nothing in this session has been archived.'])

  await s.stop('SIGTERM')
  await configure(s.home, 'web', {})
  const removal = await dsh(['plugin', '--profile', 'web', 'remove', 'dsh-troupe'], { home: s.home })
  expect(removal.exitCode, removal.all).toBe(0)
  await s.run('Are you there?', [say('Yes.')])
  const last = s.requestsOf('executor').at(-1)!
  expect(last.toolNames).not.toContain('recall')
  expect(last.text).toMatch(/Checkpoint by Troupe[^]*Look back\.[^]*Are you there\?/)
})

test('a goal starts a task, and its objective outlasts a compaction and reaches the reviewer', async () => {
  const s = await turnStage('web', { turn: { ...tight, mode: 'auto' } })
  await s.run('Hello.', [say('Hello.'), ...noises(1, 9), bash('echo 1 > new.txt'), say('Done.'), never])
  await s.web().command(`/goal ${rule}`, s.sessionId())
  await until(() => s.requestsOf('executor').length === 13)
  expect(s.requestsOf('executor').at(-2)!.text).toContain(`] user\n${rule}`)
  expect(s.requestsOf('reviewer')[0]!.prompt).toContain(`# The task\n\n${rule}`)
  expect(await s.json('tasks')).toHaveLength(2)
})

test.each(['Stop', 'SIGKILL'] as const)(
  'after %s in a summary, the session goes on and shrinks',
  async (how) => {
    const s = await turnStage('web', {
      turn: { ...tight, contextSelection: 'summary' },
      summarizer: () => (s.requestsOf('summarizer').length === 1 ? never() : say('A summary.')),
    })
    await s.begin('Study the logs.', noises(1, 12))
    await until(() => s.requestsOf('summarizer').length === 1)
    if (how === 'SIGKILL') await s.stop(how)
    else await s.web().rpc('session.cancel', { sessionId: s.sessionId() }).then(s.idle)
    await s.run('Go on.', [say('Done.')])
    expect(s.requestsOf('executor').at(-1)!.text).toMatch(/A summary\.[^]*Go on\./)
  },
)

test("a steering message outlasts `/compact` between Troupe's compactions, and AGENTS.md appears once", async () => {
  const s = await turnStage('web', { turn: tight, files: { 'AGENTS.md': 'Sign each commit as Quux.\n' } })
  async function steer() {
    const content = [{ type: 'text', text: rule }]
    await s.web().rpc('session.prompt', { sessionId: s.sessionId(), mode: 'steer', content })
    return bash('true')
  }
  await s.run('Study the logs.', [steer, ...noises(1, 9)])
  expect(await s.web().command('/compact', s.sessionId())).toMatchObject({ kind: 'success' })
  await s.run('Go on.', noises(10, 14))
  const { text } = s.requestsOf('executor').at(-1)!
  expect(text).toContain(rule)
  expect(text.match(/as Quux/g)).toHaveLength(1)
})

test("a fork recalls what its checkpoint names and nothing later, and rests at its parent's effort", async () => {
  const s = await turnStage('web', { turn: { ...tight, mode: 'auto' }, effort: 'low' })
  await s.run('Study the logs.', noises(1, 9))
  await s.run('Fix it.', [])
  const { sessionId } = await s.web().rpc('session.fork', { sessionId: s.sessionId() })
  const recalls = [call('recall', { ids: ['2'] }), call('recall', { query: '777777' })]
  await s.run('Go on.', [bash('echo 777777'), ...noises(20, 9), say('Done.'), ...recalls])

  await s
    .web()
    .rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'Where is it?' }] })
  const last = await until(() => s.model.requests.filter((request) => request.sessionId === sessionId)[2])
  expect(last.toolResults.slice(-2)).toEqual([
    expect.stringContaining('log 2 line 200'),
    'Nothing archived matches the query.',
  ])
  expect(last.body.reasoning_effort).toBe('low')
})

test('off.patch.yml turns Troupe off for one launch', async () => {
  const s = await turnStage('headless', { turn: tight })
  await s.run('Study the logs.', noises(1, 9), [
    '--patch',
    join(s.home, 'profiles/headless/node_modules/dsh-troupe/off.patch.yml'),
  ])
  expect(breaksIn(s.requestsOf('executor'))).toEqual([])
  expect(s.requestsOf('executor')[0]!.toolNames).not.toContain('recall')
  expect(await s.status()).toBeNull()
})
