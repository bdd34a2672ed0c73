import { expect, test } from 'vitest'
import { writeFiles } from '../../../scripts/harness/repository.ts'
import { grow, inTurn, reports, sessionId, tight, turnRig, type Session } from '../../support/turn-rig.ts'

const objects = (file = 'a.js') =>
  reports([{ approved: false, findings: [{ file, line: 1, severity: 'major', problem: 'It subtracts.' }] }])
const fails = () => Promise.reject(new Error('Slow down.'))
const auto = { ...tight, mode: 'auto' }
const files = { 'a.js': 'one\n', 'ui/a.js': 'one\n' }

type Rig = ReturnType<typeof turnRig>

async function standInNextTask(rig: Rig) {
  await grow(await rig.begin('Next.'), 1, 16)
  return /open defects from a review\n[^]*It subtracts/.test(rig.checkpoints.at(-1)!)
}

async function task(rig: Rig, work: (session: Session) => unknown = () => {}) {
  const session = await rig.begin('Go on.')
  await work(session)
  return session.finish()
}

test("a review's defects stand, in the next task too, until one that changes their file is over", async () => {
  const findings = Array.from({ length: 8 }, (_, n) => ({
    file: 'a.js',
    line: n + 1,
    severity: 'major',
    problem: `Case ${n} is wrong.`,
  }))
  const verdicts = [{ approved: false, findings }, { approved: true }, { approved: true }]
  const rig = turnRig({
    turn: { ...tight, mode: 'auto' },
    reviewer: (task) => reports([verdicts.shift()!])(task),
  })
  const standing = () => /open defects from a review\n[^]*Case 0[^]*Case 7/.test(rig.checkpoints.at(-1)!)
  const first = await rig.begin()
  await first.write('a.js', 'two\n')
  await first.turn.stopping()
  await grow(first, 1, 16)
  expect(standing()).toBe(true)
  await first.finish()

  const aside = await rig.begin('First fix the README.')
  await aside.write('README.md', 'Hello\n')
  await aside.finish()
  const second = await rig.begin('Go on.')
  await second.write('a.js', 'half\n')
  await grow(second, 20, 16)
  expect(standing()).toBe(true)
  await second.write('a.js', 'three\n')
  await second.finish()
  await grow(await rig.begin('Next.'), 40, 16)
  expect(standing()).toBe(false)
})

test('with reviews off, a fix ends the defects of a review on demand', async () => {
  const finding = { file: 'a.js', severity: 'major', problem: 'It subtracts.' }
  const rig = turnRig({ turn: tight, reviewer: reports([{ approved: false, findings: [finding] }]) })
  const first = await rig.begin()
  await first.write('a.js', 'two\n')
  await first.finish()
  await rig.review()
  const fixing = await rig.begin('Fix that.')
  await fixing.bash('sed -i s/two/three/ a.js', { writes: { 'a.js': 'three\n' } })
  await grow(fixing, 1, 16)
  expect(rig.checkpoints.at(-1)).toContain('open defects from a review')
  await fixing.finish()
  await grow(await rig.begin('Next.'), 20, 16)
  expect(rig.checkpoints.at(-1)).not.toContain('open defects from a review')
})

test.each<[string, (rig: Rig) => unknown, boolean]>([
  ['a run of their file', (rig) => task(rig, (s) => s.bash('node a.js')), true],
  ['an approved edit of a like-named file', (rig) => task(rig, (s) => s.write('ui/a.js', 'two\n')), true],
  ["dsh's own summary", (rig) => rig.compactByHost(), true],
  ['an edit by a script', (rig) => task(rig, (s) => s.bash('./fix', { writes: { 'a.js': '3\n' } })), false],
  ['an approval on demand', (rig) => rig.review(), false],
  [
    'nine more tasks',
    async (rig) => {
      for (let n = 0; n < 9; n++) await task(rig)
    },
    false,
  ],
])('after %s, do defects stand?', async (_, happen, stands) => {
  const rig = turnRig({ files, turn: auto, reviewer: inTurn(objects(), () => 'LGTM') })
  await task(rig, (s) => s.write('a.js', 'two\n'))
  await happen(rig)
  expect(await standInNextTask(rig)).toBe(stands)
})

test('an edit elsewhere with no round left, and a review on demand that fails, close no defect', async () => {
  const rig = turnRig({ turn: auto, reviewer: inTurn(objects(), fails) })
  await task(rig, async (s) => {
    await s.write('a.js', 'two\n')
    await s.turn.stopping()
    await s.write('notes.txt', 'Later.\n')
  })
  await task(rig)
  expect(await rig.review()).toMatchObject({ status: 'notReviewed' })
  expect(await standInNextTask(rig)).toBe(true)
})

test.each(['./a.js', 'b/a.js'])(
  'defects that name their file as %s end when the change is undone',
  async (name) => {
    const rig = turnRig({ turn: auto, reviewer: objects(name) })
    const { review } = await task(rig, async (s) => {
      await s.write('a.js', 'two\n')
      await s.turn.stopping()
      await s.write('a.js', 'one\n')
    })
    expect([review!.status, await standInNextTask(rig)]).toEqual(['notReviewed', false])
  },
)

test.each([
  ['defects', objects(), {}],
  ['an approval', () => 'LGTM', {}],
  ['an approval', () => 'LGTM', { mode: 'auto', reviewBeforeFinish: false, advisorModel: 'same' }],
])('with no reviewer, a later edit in the same task outdates %s on demand', async (_, reviewer, turn) => {
  const rig = turnRig({ turn: { ...tight, ...turn }, reviewer })
  await (await rig.begin()).write('a.js', 'two\n')
  await rig.restart()
  await rig.review()
  const { review } = await task(rig, (s) => s.write('a.js', 'three\n'))
  expect([review!.status, await standInNextTask(rig)]).toEqual(['notReviewed', false])
})

test('defects are told at each turn until the executor has replied, and a fork is told too', async () => {
  const rig = turnRig({ reviewer: objects() })
  writeFiles(rig.root, { 'a.js': 'two\n' })
  await rig.review()
  const { turns } = rig.troupe()
  const { conversation } = rig
  await turns.begin({ sessionId: 'fork', parentId: sessionId, conversation, request: 'Fix it.' })
  expect(rig.told).toHaveLength(1)

  await turns.begin({ sessionId, conversation, request: 'Fix it.' })
  turns.end(sessionId, 'cancelled')
  await task(rig)
  await task(rig)
  expect(rig.told).toEqual(Array(3).fill(expect.stringContaining('It subtracts.')))
})

test('defects are not told once a review has found their change undone', async () => {
  const rig = turnRig({ reviewer: objects() })
  writeFiles(rig.root, { 'a.js': 'two\n' })
  await rig.review()
  writeFiles(rig.root, { 'a.js': 'one\n' })
  await expect(rig.review()).rejects.toThrow('nothing to review')
  await task(rig)
  expect(rig.told).toEqual([])
})
