import { expect, test } from 'vitest'
import { recall, recallRequestSchema } from '../../../src/actors/turn/recall.ts'
import { tokensIn } from '../../../src/machines/turn/cut.ts'
import { grow, logOf, sessionId, tight, turnRig } from '../../support/turn-rig.ts'

test('a short task waits for the ceiling, and a long one replaces at the threshold', async () => {
  const short = turnRig({ turn: tight })
  await grow(await short.begin(), 1, 16)
  const long = turnRig({ turn: tight })
  await grow(await long.begin(), 1, 110, 100)

  const firstAt = (rig: typeof short) =>
    rig.status().records.find((record) => record.type === 'replacement')!.tokensBefore
  expect(firstAt(short)).toBeGreaterThanOrEqual(15_000)
  expect(firstAt(long)).toBeLessThan(10_200)
  expect(short.decisions('remainingWork')).toHaveLength(2)
})

test('with no discount on cached input, there is nothing to wait for', async () => {
  const rig = turnRig({ turn: tight, prices: { 'deepseek-flash': { input: 1, output: 2 } } })
  await grow(await rig.begin(), 1, 10)
  expect(rig.checkpoints).toHaveLength(1)
})

test('a small window brings the ceiling down', async () => {
  const rig = turnRig({ window: 16_000 })
  const session = await rig.begin()
  for (let n = 1; n < 40; n++) {
    await grow(session, n, 1)
    expect(tokensIn(rig.exchanges)).toBeLessThan(12_000)
  }
})

test('an output that fills the context goes as soon as the agent has seen it', async () => {
  const rig = turnRig({ turn: tight })
  const session = await rig.begin()
  await grow(session, 1, 1, 20_000)
  expect(rig.checkpoints).toEqual([])
  await grow(session, 2, 1, 100)
  expect(tokensIn(rig.exchanges)).toBeLessThan(10_000)
})

test('a second compaction selects from the originals', async () => {
  const rig = turnRig({ turn: tight })
  const session = await rig.begin('Tidy up.')
  const code = 'function reconcileLedger(rows) {\n  return rows.filter(isBalanced)\n}'
  await session.bash('cat old.js', {
    output: `${logOf(0, 300).output}\n\n${code}\n\n${logOf(99, 300).output}`,
  })
  await grow(session, 1, 16)
  await session.finish()
  await grow(await rig.begin('Now fix reconcileLedger and isBalanced.'), 20, 12)

  expect(rig.checkpoints.map((text) => text.includes(code))).toEqual([false, true])
  expect(rig.checkpoints[1]).toContain('Now fix reconcileLedger and isBalanced.')
  expect(rig.checkpoints[1]!.match(/Earlier steps are archived/g)).toHaveLength(1)
})

test("the user's words over the threshold cause no loop, and all stay", async () => {
  const rig = turnRig({ turn: { ...tight, mode: 'auto' } })
  const first = await rig.begin('Hello.')
  await grow(first, 0, 1, 10)
  await first.finish()
  const essay = logOf(-1, 20_000).output
  await grow(await rig.begin(essay), 1, 100, 200)

  const looks = rig
    .status()
    .records.filter((record) => record.type === 'replacement' || record.topic === 'compaction')
  expect(looks.length).toBeLessThanOrEqual(6)
  expect(rig.checkpoints.length).toBeGreaterThan(0)
  for (const checkpoint of rig.checkpoints) expect(checkpoint).toContain(essay)
})

test.each([
  ['auto', ['A summary.']],
  [undefined, []],
])('if selection fails at the ceiling in mode %s, the summaries are %j', async (mode, summaries) => {
  const rig = turnRig({ turn: { ...tight, mode } })
  rig.faults.replace = true
  const first = await rig.begin('Hello.')
  await grow(first, 0, 1)
  await first.finish()
  const session = await rig.begin('Use tabs.')
  await grow(session, 1, 16)

  expect(rig.checkpoints.map((text) => text.split('\n')[0])).toEqual(summaries)
  for (const checkpoint of rig.checkpoints) expect(checkpoint).toContain('Use tabs.')
  expect((await session.finish()).status).toBe('completed')
})

test.each(['single', 'native'])('mode %s leaves compaction to dsh', async (mode) => {
  const rig = turnRig({ turn: { ...tight, mode } })
  await grow(await rig.begin(), 1, 20)
  expect(rig.checkpoints).toEqual([])
})

test('a checkpoint whose archive is gone is kept whole', async () => {
  const rig = turnRig({ turn: tight })
  const first = await rig.begin()
  await grow(first, 1, 16)
  await first.finish()
  rig.troupe().store.sessions.delete(sessionId)
  await grow(await rig.begin(), 20, 14)
  expect(rig.checkpoints[1]).toContain(rig.checkpoints[0])
})

test('recall takes ids as models write them, searches any script, and pages what is long', async () => {
  const rig = turnRig({ turn: tight })
  const session = await rig.begin()
  const huge = 'x'.repeat(20_000)
  await session.bash('cat zh.txt', { output: '错误：找不到 "config*.json" (AND NOT)\n  indented\ttext  ' })
  await session.bash('cat min.js', { output: huge })
  await grow(session, 1, 12)
  await rig.restart()
  const ask = (request: object, id = sessionId) =>
    recall(rig.troupe().store.archive, id, recallRequestSchema.parse(request))

  for (const request of [
    { ids: 1 },
    { ids: '[1]' },
    { ids: ['1'], query: '' },
    { ids: ['1.2'] },
    { ids: '1 – 1' },
    { query: '错误' },
    { query: '"config*.json" (AND NOT' },
    { query: 'INDENTED words' },
  ])
    expect(ask(request), JSON.stringify(request)).toContain('(AND NOT)\n  indented\ttext  ')
  expect(ask({ ids: ['999', 'one', '1.2'] })).toMatch(
    /^Nothing is archived as 999, one\. The steps go from 1 to \d+\.\n\[1\.2]/,
  )
  expect(ask({ query: 'zebra' })).toBe('Nothing archived matches the query.')
  expect(ask({ ids: '1' }, 'another session')).toBe('Nothing in this session has been archived.')
  expect(() => ask({})).toThrow('Give `ids` or a `query`.')

  const [page, offset] = ask({ ids: '2' }).split(/\n\[Cut short\. Call again with offset (\d+)/)
  expect(page!.length).toBeLessThanOrEqual(16_000)
  expect(page + ask({ ids: '2', offset: Number(offset) })).toContain(`\n${huge}`)
})

test("the host's price comes before the shipped one, and the config's before both", async () => {
  const flat = { input: 1, output: 2 }
  const byHost = turnRig({ turn: tight, hostPrice: flat })
  const byConfig = turnRig({
    turn: tight,
    hostPrice: flat,
    prices: { 'deepseek-flash': { ...flat, cacheRead: 0.01 } },
  })
  const shipped = turnRig({ turn: tight })
  for (const rig of [byHost, byConfig, shipped]) await grow(await rig.begin(), 1, 10)
  expect([byHost, byConfig, shipped].map(({ checkpoints }) => checkpoints.length)).toEqual([1, 0, 0])
})

test.each(['local', 'summary'])(
  'by %s, an instruction is whole in every checkpoint',
  async (contextSelection) => {
    const rig = turnRig({ turn: { ...tight, contextSelection } })
    const session = await rig.begin()
    const text = Array.from({ length: 12 }, (_, n) => `Rule ${n}: ${'be careful. '.repeat(8)}`).join('\n\n')
    session.add({ kind: 'instruction', id: 0, subject: 'skill', name: 'care', text })
    await grow(session, 1, 55)
    expect(rig.checkpoints.length).toBeGreaterThan(2)
    for (const checkpoint of rig.checkpoints) expect(checkpoint).toContain(`the skill care\n${text}`)
  },
)

test.each([false, true])(
  'a fork that names no parent finds the archive by its checkpoint, behind a summary: %s',
  async (isSummarized) => {
    const rig = turnRig({ turn: tight })
    await grow(await rig.begin(), 1, 16)
    if (isSummarized) rig.compactByHost()
    await rig.troupe().turns.begin({ sessionId: 'fork', conversation: rig.conversation, request: 'Go on.' })
    expect(recall(rig.troupe().store.archive, 'fork', { ids: ['1'] })).toContain('log 1 line 99')
  },
)

test('a skill that was loaded again stays the newer one, once a summary has replaced the opening', async () => {
  const rig = turnRig({ turn: tight })
  const skill = (text: string) =>
    ({ kind: 'instruction', id: 0, subject: 'skill', name: 'house', text }) as const
  const session = await rig.begin()
  rig.exchanges.push({
    from: 'host',
    tokens: 5,
    span: [0, 0],
    steps: [{ key: 'k', step: skill('OLD RULES') }],
  })
  await grow(session, 1, 1)
  session.add(skill('NEW RULES'))
  await grow(session, 2, 16)
  rig.compactByHost()
  await grow(session, 30, 20)
  expect(rig.checkpoints.at(-1)).toContain('cat 30.log')
  expect(rig.checkpoints.at(-1)!.match(/\w+ RULES/g)).toEqual(['NEW RULES'])
})
