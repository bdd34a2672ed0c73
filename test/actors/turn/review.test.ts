import { rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { git, writeFiles } from '../../../scripts/harness/repository.ts'
import { executor, logOf, sessionId, turnRig } from '../../support/turn-rig.ts'

const auto = { mode: 'auto' }

test('a turn that only reads takes no snapshot, and one that changes nothing gets no review', async () => {
  const rig = turnRig({ turn: auto })
  writeFiles(rig.root, { 'untracked.txt': 'new\n' })
  const objects = () => git(rig.root, 'count-objects')
  const before = objects()
  const reading = await rig.begin()
  await reading.act({ tool: 'read', path: 'a.js' })
  await reading.bash('git log | head && grep -rn one .')
  await reading.finish()
  expect(objects()).toBe(before)

  const undoing = await rig.begin()
  await undoing.write('a.js', 'two\n')
  await undoing.write('a.js', 'one\n')
  expect((await undoing.finish()).review).toBeNull()
  expect(objects()).not.toBe(before)
  expect(rig.reviews).toEqual([])
})

test('the review covers deletions, commits and ignored files, and shows no secret', async () => {
  const rig = turnRig({
    turn: auto,
    files: { 'a.js': 'one\n', 'gone.js': 'old\n', '.gitignore': 'local.cfg\n' },
  })
  const session = await rig.begin()
  await session.bash('./script.sh', { writes: { '新 文件.js': 'fresh\n' } })
  rmSync(join(rig.root, 'gone.js'))
  git(rig.root, 'commit', '-qam', 'By the agent')
  await session.write('local.cfg', 'debug\n')
  await session.write('.env', 'PASS=hunter2hunter2\n')
  await session.write('../elsewhere.txt', 'scratch\n')
  await session.finish()

  const [diff] = rig.reviews[0]!.prompt.split('# The task')
  for (const part of ['-old', 'b/新 文件.js', '+fresh', '+debug', 'b/.env']) expect(diff).toContain(part)
  expect(diff).not.toMatch(/hunter2|scratch/)
})

test("outside a repository, the file tools' edits are reviewed", async () => {
  const rig = turnRig({ turn: auto, isRepository: false, files: { 'a.js': 'kept\none\n' } })
  const session = await rig.begin()
  await session.write('a.js', 'kept\ntwo\n')
  await session.write('a.js', 'kept\nthree\n')
  await session.finish()
  expect(rig.reviews[0]!.prompt).toContain(' kept\n-one\n+three')
})

test("in a subfolder, the diff's paths lead from the reviewer's folder to the files", async () => {
  const rig = turnRig({ turn: auto, subfolder: 'app', files: { 'app/a.js': 'one\n', 'lib/b.js': 'one\n' } })
  const session = await rig.begin()
  await session.bash('./script.sh', { writes: { 'app/a.js': 'two\n', 'lib/b.js': 'two\n' } })
  await session.finish()
  expect(rig.reviews[0]!.prompt.match(/(?<=^\+\+\+ b\/).*/gm)).toEqual(['../app/a.js', '../lib/b.js'])
})

// On Windows, a link takes a privilege.
const withLinks = test.skipIf(process.platform === 'win32')

withLinks(
  'a file that is named through a link is seen, and one that cannot be read is passed over',
  async () => {
    const rig = turnRig({ turn: auto, isRepository: false })
    symlinkSync(rig.root, join(rig.scratch, 'link'))
    const session = await rig.begin()
    await session.act({ tool: 'write', path: 'x'.repeat(300), content: '' })
    const path = join(rig.scratch, 'link', 'new', 'b.js')
    await session.act({ tool: 'write', path, content: '' }, { writes: { 'new/b.js': 'fresh\n' } })
    expect((await session.finish()).review?.status).toBe('lgtm')
    expect(rig.reviews[0]!.prompt).toMatch(/\+fresh[^]*Files changed: .*new\/b\.js/)
  },
)

test('the reviewer is told what a bare "yes" agrees to, and the rules given earlier', async () => {
  const rig = turnRig({ turn: { ...auto, pressureTokens: 4000 } })
  for (const request of ['Why is it slow?', 'Never add a dependency.']) {
    const earlier = await rig.begin(request)
    for (let n = 0; n < 5; n++) await earlier.bash(`cat ${n}`, logOf(rig.exchanges.length + n, 1000))
    earlier.say(request.startsWith('Why') ? 'It parses twice.' : 'Shall I cache the parse?')
    await earlier.finish()
  }
  const session = await rig.begin('Yes.')
  await session.write('a.js', 'two\n')
  session.say('It is perfect.')
  await session.finish()
  expect(rig.checkpoints).not.toEqual([])
  expect(rig.reviews[0]!.prompt).toContain(
    'User: Why is it slow?\n\nUser: Never add a dependency.\n\nAgent: Shall I cache the parse?\n\nUser: Yes.\n\n# Evidence',
  )
})

test('a huge change is cut short, but no file is left out', async () => {
  const rig = turnRig({ turn: auto })
  const session = await rig.begin()
  await session.bash('./generate', {
    writes: { 'a.js': 'line\n'.repeat(200_000), 'z.js': 'small but vital\n' },
  })
  await session.finish()
  expect(rig.reviews[0]!.prompt).toMatch(/\+small but vital[^]*The diff is cut short/)
  expect(rig.reviews[0]!.prompt.length).toBeLessThan(52_000)
})

test('a reviewer that finds defects for ever ends within its rounds', async () => {
  const rig = turnRig({ turn: { ...auto, reviewRounds: 2 }, reviewer: () => 'DEFECTS\n- a.js is wrong.' })
  const session = await rig.begin()
  for (const content of ['two\n', 'three\n', 'four\n']) {
    await session.write('a.js', content)
    await session.turn.stopping()
  }
  expect((await session.finish()).review).toMatchObject({
    status: 'notReviewed',
    reason: expect.stringContaining('reviewRounds'),
  })
  expect([rig.reviews.length, rig.told.length]).toEqual([2, 2])
  expect(rig.warnings).toEqual([expect.stringContaining('was not reviewed')])
})

test('defects that the executor leaves are open, and are not reviewed twice', async () => {
  const rig = turnRig({ turn: { ...auto, reviewRounds: 3 }, reviewer: () => 'DEFECTS\n- a.js is wrong.' })
  const session = await rig.begin()
  await session.write('a.js', 'two\n')
  await session.turn.stopping()
  expect((await session.finish()).review?.status).toBe('defects')
  expect(rig.reviews).toHaveLength(1)
  expect(rig.warnings).toEqual([expect.stringContaining('has open defects')])
})

test.each([
  ['says nothing', () => '', 'gave no verdict'],
  ['is cut off', () => ({ end: 'truncated' as const, message: 'LGTM' }), 'cut off'],
  [
    'fails',
    () => ({
      end: 'providerFailed' as const,
      message: 'LGTM',
      failure: { code: 'RATE_LIMIT', message: 'RATE_LIMIT' },
    }),
    'failed: RATE_LIMIT',
  ],
  ['cannot be made', () => Promise.reject(new Error('No such preset')), 'No such preset'],
])('a reviewer that %s is no LGTM', async (_, reviewer, reason) => {
  const rig = turnRig({ turn: auto, reviewer })
  const session = await rig.begin()
  await session.write('a.js', 'two\n')
  expect(await session.finish()).toMatchObject({
    status: 'completed',
    review: { status: 'notReviewed', reason: expect.stringContaining(reason) },
  })
  expect(rig.told).toEqual([])
})

test.each([
  ['cancelled', 'notReviewed'],
  ['failed', 'notReviewed'],
  ['ended', 'lgtm'],
] as const)('when a command follows an LGTM and the turn is %s, the task is %s', async (how, status) => {
  const rig = turnRig({ turn: auto })
  const session = await rig.begin()
  await session.write('a.js', 'two\n')
  await session.turn.stopping()
  await session.bash('./script.sh', how === 'ended' ? {} : { writes: { 'a.js': 'three\n' } })
  if (how === 'ended') await session.turn.stopping()
  rig.troupe().turns.end(sessionId, how)
  await session.turn.settled
  expect(rig.status().review?.status).toBe(status)
  expect((await (await rig.begin(null)).finish()).review?.status).toBe(status)
})

test("a background child's edit after the last round ends the LGTM", async () => {
  const rig = turnRig({ turn: auto })
  const { turns } = rig.troupe()
  const session = await rig.begin()
  await session.write('a.js', 'two\n')
  const step = { ...turns.taskOf(sessionId)!, childId: 'child', route: executor, incoming: '' }
  await turns.subagents.admit(step, new AbortController().signal)
  expect((await session.finish()).review?.status).toBe('lgtm')
  writeFiles(rig.root, { 'b.js': 'by the child\n' })
  turns.subagents.endTurn('child')
  expect((await (await rig.begin(null)).finish()).review?.status).toBe('notReviewed')
  expect(rig.warnings).toEqual([expect.stringContaining('was not reviewed')])
})

test('`auto` picks among the allowed routes, by the weights that were learned', async () => {
  const modelRoutes = { 'glm-5.3': 'other', free: 'other', unpriced: 'other', lost: 'no such provider' }
  const prices = { free: { input: 0, output: 0 }, lost: { input: 0, output: 0 } }
  const turn = { ...auto, reviewerModel: 'auto', learning: 'auto', modelRoutes }
  const rig = turnRig({ turn, prices })
  async function reviewer() {
    const session = await rig.begin()
    await session.write('a.js', `${rig.reviews.length}\n`)
    await session.finish()
    return rig.reviews.at(-1)!.route.model
  }
  const lesson = {
    workspace: rig.root,
    model: 'glm-5.3',
    role: 'reviewer' as const,
    sessionId: '',
    source: 'x',
    quality: 1,
    why: '',
  }
  rig.troupe().ledger.add(lesson)
  expect(await reviewer()).toBe('free')
  await rig.restart({ ...turn, allowPaidModels: true })
  expect(await reviewer()).toBe('glm-5.3')
  rig.troupe().ledger.settle('revert', [1])
  expect(await reviewer()).toBe('free')
})

test('with learning frozen, a confirmed claim is recorded and moves no weight', async () => {
  const rig = turnRig({
    turn: { ...auto, learning: 'frozen' },
    reviewer: () => 'DEFECTS\n- a.js subtracts, so test_sum fails.',
  })
  const session = await rig.begin()
  await session.write('a.js', 'a - b\n')
  await session.bash('pytest', { output: 'FAILED t.py::test_sum - boom', exitCode: 1 })
  await session.turn.stopping()
  await session.write('a.js', 'a + b\n')
  await session.bash('pytest', { output: '1 passed' })
  expect((await session.finish()).ledger).toMatchObject([{ role: 'reviewer', weight: 0.5 }])
  expect(rig.troupe().store.lessons.in(rig.root)).toMatchObject([{ state: 'recorded', quality: 1 }])
})
