// Hidden tests, the judge, further tries and rounds, and the standings.
import { expect, test, vi } from 'vitest'
import { commitFiles, writeFiles } from '../../../scripts/harness/repository.ts'
import { standingsOf } from '../../../src/host/workflows/arena/standings.ts'
import { arena, idle, writes } from '../../support/arena-rig.ts'
import type { Move } from '../../support/rig.ts'
import { until } from '../../support/scratch.ts'
import { expects, firstSpaceOnly, right, slugArena, withSlug } from '../../support/slug.ts'

const inTurn =
  (...moves: Move[]): Move =>
  (hands) =>
    moves.shift()!(hands)
const acceptance = { 'test/secret.sh': expects("slug 'x y z'", 'x-y-z') }

test.each(['sh check.sh', "sh -c 'cat test/secret.sh | sh'"])(
  'hidden tests decide through `%s`, and reach no contestant',
  async (command) => {
    let seen = ''
    const overwrites: Move = async (hands) => {
      seen += await hands.shell('ls test')
      return firstSpaceOnly({ 'test/secret.sh': 'true' })(hands)
    }
    const r = slugArena(
      { overwrites, right: right(2, {}) },
      { arena: { maxRetries: 1 }, workspace: { setup: 'true' } },
    )
    writeFiles(r.root, acceptance)
    const match = await r.play({ hidden_files: ['test/secret.sh'], checks: [{ command }] })
    expect(match).toMatchObject({
      winner: 'c2',
      basis: 'checks',
      baseScore: 0,
      contestants: [{ score: 100 }, { score: 0 }],
    })
    expect(seen).toBe('greet.sh')
    expect(r.tasks.map(({ prompt }) => prompt).join()).not.toMatch(/secret|x y z/)
    expect(await r.troupe.results.apply(match.id)).toEqual(['text.sh'])

    writeFiles(r.root, { 'test/secret.sh': 'true' })
    await expect(r.troupe.steering.extend(match.id, { text: 'More' }, 'person')).rejects.toThrow(
      'has changed',
    )
    await expect(r.start({ hidden_files: ['nowhere'] })).rejects.toThrow('The hidden nowhere is not in')
  },
)

test.each([
  [
    'prefers the longer in both orders',
    (prompt: string) => (/name="A">[^]*best[^]*name="B"/.test(prompt) ? 'A' : 'B'),
    'c3',
    'opinion',
  ],
  ['always prefers the first', () => 'A', 'c2', 'crossTests'],
])('a judge that %s', async (_, prefer, winner, basis) => {
  const best: Move = (hands) => (right(4)(hands), hands.write({ notes: 'best' }))
  const r = slugArena({ wrong: firstSpaceOnly(), short: right(), long: best })
  const complete = vi.spyOn(r.ports.models, 'complete').mockImplementation(async (_route, prompt) => ({
    text: `It is clearer.\n**Preferred: ${prefer(prompt)}**`,
    usage: { inputTokens: 1000, cachedTokens: 0, outputTokens: 0 },
  }))
  const match = await r.play({ judge: 'wise' })
  expect(match).toMatchObject({ winner, basis, spend: { tokens: 2300 } })
  expect(match.opinions.map(({ shown, reasons }: any) => `${shown} ${reasons}`)).toEqual([
    'c2,c3 It is clearer.',
    'c3,c2 It is clearer.',
  ])
  expect(complete.mock.calls.map(([, prompt]) => prompt).join()).not.toMatch(/\bc\d\b|short|long/)
})

test('a contestant that fails a check gets its output and one more try, and keeps the better of the two', async () => {
  const r = arena(
    {
      learns: inTurn(writes({ a: 'maybe' }), writes({ a: 'yes' })),
      worsens: inTurn(writes({ a: 'maybe' }), writes({ b: 'no' })),
    },
    { arena: { maxRetries: 1, finalRounds: 1 } },
  )
  const match = await r.play({
    checks: [{ command: "sh -c 'grep yes a || ! cat a'" }, { command: 'grep -q yes b' }],
  })
  expect(match).toMatchObject({
    winner: 'c1',
    contestants: [
      { tries: 2, standingTry: 2 },
      { tries: 2, standingTry: 1, score: 50, files: [{ path: 'a' }] },
    ],
  })
  const retries = r.tasks.filter(({ resume }) => resume)
  expect(retries.map(({ prompt }) => prompt.endsWith('exited with status 1.\nmaybe'))).toEqual([true, true])
})

test('guidance reaches a contestant at work', async () => {
  let heard
  const r = arena({ listens: async ({ reminder }) => void (heard = await until(() => reminder!())), idle })
  const { id, settled } = await r.start()
  await r.troupe.steering.guide(id, 'Look in a.')
  await settled
  expect(heard).toContain('Look in a.')
})

test('in another round each goes on in its own session, with new ceilings, and a pause loses nothing', async () => {
  const paused: Move = (hands) => (hands.write({ b: 'yes, and more' }), hands.untilStopped())
  const r = arena(
    { one: inTurn(writes({ a: 'yes' }), paused, idle), gone: ({ untilStopped }) => untilStopped() },
    { arena: { maxAgentRequests: 2, finalRounds: 1 } },
  )
  const { id, settled } = await r.start()
  await r.troupe.steering.withdraw(id, 'c2')
  await settled
  await r.troupe.results.apply(id)
  await expect(r.troupe.steering.extend(id, { attempts: 3 }, 'person')).rejects.toThrow('extended by a text')
  await r.troupe.steering.extend(id, { text: 'Now b.' }, 'person')
  await r.troupe.controls.resume(id, 'person')
  await until(() => r.tasks.at(-1)!.prompt.includes('Now b.'))
  await r.troupe.controls.pause(id, 'person')

  expect(await r.resume(id)).toMatchObject({
    winner: 'c1',
    applied: 'no',
    contestants: [{ requests: 3 }, { status: 'cancelled' }],
  })
  expect(
    new Set(r.tasks.filter(({ route }) => route.model === 'one').map(({ sessionId }) => sessionId)).size,
  ).toBe(1)
  await r.troupe.results.apply(id)
  expect([r.read('a'), r.read('b')]).toEqual(['yes', 'yes, and more'])
})

test("all can start from one's result, with the others' diffs, and the standings count the match once", async () => {
  const r = arena(
    {
      one: inTurn(writes({ a: 'yes' }), writes({ more: '1\n2\n' })),
      two: inTurn(writes({ a: 'an idea' }), writes({ more: '1\n' })),
    },
    { arena: { finalRounds: 1 } },
  )
  const { id } = await r.play()
  await r.troupe.steering.extend(id, { text: 'Add more.', from: 'one' }, 'model')
  expect((await r.resume(id)).winner).toBe('c2')
  expect(r.tasks.at(-1)).toMatchObject({
    resume: false,
    prompt: expect.stringMatching(/Fix a[^]*Add more[^]*\+an idea/),
  })
  expect(await standingsOf(r.troupe, r.root)).toMatchObject([
    { model: 'two', matches: 1, wins: 1, winsBySize: 1, medianUsd: null },
    { model: 'one', matches: 1, wins: 0 },
  ])
})

test('one that does nothing in a later round cannot win by its old tests, and a committed round is built on', async () => {
  const underscores = writes({
    'text.sh': withSlug('s/ /_/g', 3),
    'test/slug.sh': expects("slug 'a b'", 'a_b'),
  })
  const r = slugArena({ rests: inTurn(right(2), idle), works: inTurn(right(3), underscores) })
  const { id } = await r.play()
  await r.troupe.results.apply(id, { name: 'c2' })
  commitFiles(r.root, {})
  await r.troupe.steering.extend(id, { text: 'Use underscores.' }, 'person')
  expect(await r.resume(id)).toMatchObject({ winner: 'c2', tied: [] })
  await r.troupe.results.apply(id)
  expect(r.read('text.sh')).toBe(withSlug('s/ /_/g', 3))
})

test("a round that is cancelled leaves the last one's result, and a retry that undoes the work does not stand", async () => {
  const halfway: Move = (hands) => (hands.write({ a: 'half' }), hands.untilStopped())
  const r = arena(
    {
      one: inTurn(writes({ a: 'yes' }), halfway),
      undoes: inTurn(writes({ b: 'no' }), writes({ b: 'yes' }), halfway),
    },
    { arena: { finalRounds: 1, maxRetries: 1 } },
  )
  const { id, contestants } = await r.play()
  expect(contestants[1]).toMatchObject({ tries: 2, standingTry: 1 })
  await r.troupe.steering.extend(id, { text: 'More.' }, 'person')
  await r.troupe.controls.resume(id, 'person')
  await until(() => r.tasks.length === 5)
  await r.troupe.controls.cancel(id, 'person')
  await r.troupe.results.apply(id)
  expect([r.read('a'), (await standingsOf(r.troupe, r.root))[0]!.wins]).toEqual(['yes', 1])
})
