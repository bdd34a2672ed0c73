import { once } from 'node:events'
import { expect, test } from 'vitest'
import { git, writeFiles } from '../../../scripts/harness/repository.ts'
import { until } from '../../support/scratch.ts'
import { inTurn, reports, sessionId, turnRig, type TurnRigOptions } from '../../support/turn-rig.ts'

const major = { file: 'a.js', line: 1, severity: 'major', problem: 'It drops the last item.' }
const minor = { file: 'b.js', line: null, severity: 'minor', problem: 'The name is long.' }

async function reviewed(reviewer: TurnRigOptions['reviewer'], turn = {}) {
  const rig = turnRig({ turn: { mode: 'auto', ...turn }, reviewer })
  const session = await rig.begin()
  await session.write('a.js', 'two\n')
  const { review, spend } = await session.finish()
  return {
    ...rig,
    ask: rig.review,
    review: review!,
    requests: spend.find(({ role }) => role === 'reviewer')!.requests,
  }
}

test.each([
  ['an approval', [{ approved: true, findings: [] }], 'lgtm', []],
  ['an approval with no list', [{ approved: true }], 'lgtm', []],
  ['a refusal', [{ approved: false, findings: [minor, major] }], 'defects', [major, minor]],
  ['an approval with a major finding', [{ approved: true, findings: [major] }], 'defects', [major]],
  ['a refusal over a minor finding', [{ approved: false, findings: [minor] }], 'lgtm', [minor]],
  [
    'a refusal and then an approval',
    [{ approved: false, findings: [major] }, { approved: true }],
    'defects',
    [major],
  ],
  [
    'loose wording',
    [{ approved: false, findings: [{ ...major, line: '1-4', severity: ' High' }] }],
    'defects',
    [major],
  ],
])('%s through the tool is the verdict, in one request', async (_, calls, status, findings) => {
  const { review, told, requests } = await reviewed(reports(calls, status === 'lgtm' ? 'DEFECTS' : 'LGTM'))
  expect(review).toMatchObject({ status, findings })
  expect(told).toEqual(
    status === 'lgtm' ? [] : [expect.stringContaining('- major, a.js:1: It drops the last item.')],
  )
  expect(requests).toBe(1)
})

test('minor findings are shown to the person', async () => {
  const { warnings } = await reviewed(reports([{ approved: true, findings: [minor] }]))
  expect(warnings).toEqual([expect.stringContaining('- minor, b.js: The name is long.')])
})

test('prose cannot approve what a call has refused', async () => {
  const { review } = await reviewed(reports([{ approved: false, findings: [] }], 'LGTM'))
  expect(review.status).toBe('notReviewed')
})

const objection = 'The loop in a.js stops one short.'

test.each([
  ['the tool', reports([{ approved: false, findings: [major] }]), 'defects', major.problem],
  ['one word', () => 'DEFECTS', 'defects', objection],
  ['the same prose', () => objection, 'notReviewed', objection],
  ['a lost session', async () => ({ end: 'sessionLost' as const }), 'notReviewed', objection],
  ['an approval', () => 'LGTM', 'lgtm', undefined],
])('unclear prose is asked about once, and %s follows', async (_, second, status, heard) => {
  const { review, told, reviews } = await reviewed(inTurn(() => objection, second))
  expect(reviews.map(({ sessionId, resume }) => [sessionId, resume])).toEqual([
    [reviews[0]!.sessionId, false],
    [reviews[0]!.sessionId, true],
  ])
  expect(review.status).toBe(status)
  expect(told).toEqual(heard ? [expect.stringContaining(heard)] : [])
})

test('asking again does not exceed reviewMaxRequests', async () => {
  const { requests, told } = await reviewed(() => objection, { reviewMaxRequests: 1 })
  expect(requests).toBe(1)
  expect(told).toEqual([expect.stringContaining(objection)])
})

test.each(['ended', 'cancelled', 'failed', 'hostStopping'] as const)(
  "on demand, after a turn that is %s and a restart, the review has that turn's change alone",
  async (how) => {
    const rig = turnRig({ turn: { mode: 'auto' }, files: { 'a.js': 'one\n', '.gitignore': 'local.cfg\n' } })
    writeFiles(rig.root, { 'mine.txt': 'my own\n' })
    const session = await rig.begin()
    await session.write('a.js', 'two\n')
    await session.write('local.cfg', 'debug\n')
    if (how === 'ended') await session.turn.stopping()
    rig.troupe().turns.end(sessionId, how)
    await session.turn.settled
    const { id, status } = rig.status()
    await rig.restart()

    expect(await rig.review()).toMatchObject({ status: 'lgtm', isOfAllUncommitted: false })
    expect(rig.reviews).toHaveLength(how === 'ended' ? 2 : 1)
    expect(rig.reviews.at(-1)!.prompt).toMatch(/\+two[^]*\+debug[^]*Fix the bug/)
    expect(rig.reviews.at(-1)!.prompt).not.toContain('mine.txt')
    expect(rig.status()).toMatchObject({ id, status, review: { status: 'lgtm' } })
  },
)

test("a snapshot that is kept for a review on demand does not bring the person's edits into a later turn", async () => {
  const rig = turnRig({ turn: { mode: 'auto', reviewRounds: 3 } })
  const session = await rig.begin()
  await session.write('a.js', 'two\n')
  await session.finish()
  await rig.review()
  writeFiles(rig.root, { 'mine.txt': 'my own\n' })
  await (await rig.begin(null)).finish()
  expect(rig.reviews).toHaveLength(2)
})

test('on demand, with reviews off or no task yet, all that is uncommitted is reviewed', async () => {
  const rig = turnRig()
  await expect(rig.review()).rejects.toThrow('There is nothing to review')
  expect(rig.troupe().store.tasks.newestFirst(9)).toEqual([])
  const session = await rig.begin()
  await session.write('a.js', 'two\n')
  await session.finish()
  git(rig.root, 'add', 'a.js')
  expect(await rig.review()).toMatchObject({ status: 'lgtm', isOfAllUncommitted: true })
  expect(rig.reviews.map(({ prompt }) => prompt.includes('-one\n+two'))).toEqual([true])
})

test('on demand, the files of a repository with no commit are all new', async () => {
  const rig = turnRig({ isRepository: false })
  git(rig.root, 'init', '-q')
  await rig.review()
  expect(rig.reviews[0]!.prompt).toContain('+one')
})

test('a review on demand can be stopped, and leaves the session free', async () => {
  const stop = new AbortController()
  const rig = turnRig({ reviewer: () => (stop.abort(), 'LGTM') })
  writeFiles(rig.root, { 'a.js': 'two\n' })
  await expect(rig.review(stop.signal)).rejects.toThrow('The review was stopped.')
  expect((await (await rig.begin()).finish()).status).toBe('completed')
})

test('a review on demand that fails, or whose dsh stops, leaves the task and its verdict as they were', async () => {
  const failing = () => Promise.reject(new Error('Slow down.'))
  const hanging: TurnRigOptions['reviewer'] = ({ signal }) =>
    once(signal, 'abort').then(() => ({ end: 'stopped' }))
  const refusing = reports([{ approved: false, findings: [major] }])
  const rig = await reviewed(inTurn(refusing, failing, hanging, () => 'LGTM'))
  const before = { id: rig.status().id, status: 'completed', review: rig.review }
  expect(await rig.ask()).toMatchObject({ status: 'notReviewed' })
  expect(rig.status()).toMatchObject(before)

  const cutShort = rig.ask().catch(() => 'stopped')
  await until(() => rig.reviews.length === 3)
  expect(rig.status()).toMatchObject({ status: 'completed', isReviewing: true })
  await rig.restart()
  expect([await cutShort, rig.status()]).toMatchObject(['stopped', { ...before, isReviewing: false }])
  const next = await rig.begin('Write b.js.')
  await next.write('b.js', 'new\n')
  expect(await next.finish()).toMatchObject({ request: 'Write b.js.', review: { status: 'lgtm' } })
})

test.each([
  ['mended', [{ approved: false, findings: [major] }], 'defects'],
  ['left', [], 'notReviewed'],
])('a faulty call beside a valid one holds the verdict until it is %s', async (_, later, status) => {
  const faulty = { approved: false, findings: [{ severity: 'blocker', problem: 'No file is named.' }] }
  let replies = 0
  const { review } = await reviewed(async (task) => {
    if (replies++ > 0) return 'LGTM'
    await reports([faulty, { approved: false, findings: [minor] }])(task)
    return reports(later, 'LGTM')(task)
  })
  expect(review.status).toBe(status)
})

test('findings under another name are not dropped', async () => {
  const { review } = await reviewed(reports([{ approved: true, issues: [major] }]))
  expect(review.status).toBe('notReviewed')
})

test.each([
  ['stand', () => Promise.reject(new Error('Slow down.')), 1],
  ['are overtaken by an approval', () => 'LGTM', 0],
])(
  'defects found on demand that %s reach the next turn so often, after a restart too',
  async (_, second, times) => {
    const rig = turnRig({ reviewer: inTurn(reports([{ approved: false, findings: [major] }]), second) })
    writeFiles(rig.root, { 'a.js': 'two\n' })
    await rig.review()
    await rig.review()
    await rig.restart()
    expect(rig.told).toEqual([])
    for (const request of ['Fix it.', 'Go on.']) await (await rig.begin(request)).finish()
    expect(rig.told).toEqual(Array(times).fill(expect.stringContaining(major.problem)))
  },
)

test.each(['fails', 'is stopped', 'objects'])(
  'a review on demand that %s leaves the task its own round and requests',
  async (how) => {
    const stop = new AbortController()
    const asked: TurnRigOptions['reviewer'] = (task) => {
      if (how === 'objects') return reports([{ approved: false, findings: [major] }])(task)
      while (task.mayRequest());
      if (how === 'is stopped') stop.abort()
      return { end: 'stopped' }
    }
    const rig = turnRig({ turn: { mode: 'auto' }, reviewer: inTurn(asked, () => 'LGTM') })
    await (await rig.begin()).write('a.js', 'two\n')
    await rig.restart()
    await rig.review(stop.signal).catch(() => undefined)
    const session = await rig.begin('Go on.')
    if (how === 'objects') await session.write('a.js', 'three\n')
    expect((await session.finish()).review).toMatchObject({ status: 'lgtm' })
  },
)
