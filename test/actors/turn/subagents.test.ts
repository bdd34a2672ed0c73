import { expect, test } from 'vitest'
import { executor, sessionId, turnRig } from '../../support/turn-rig.ts'

async function crewRig(turn: object) {
  const rig = turnRig({ turn: { mode: 'auto', ...turn } })
  const session = await rig.begin()
  const { turns } = rig.troupe()
  const admit = (childId: string, incoming = '') =>
    turns.subagents.admit(
      { ...turns.taskOf(sessionId)!, childId, route: executor, incoming },
      new AbortController().signal,
    )
  return { rig, session, subagents: turns.subagents, admit }
}

test("a workflow's children wait their turn, and stop at the caps", async () => {
  const { subagents, admit } = await crewRig({
    maxChildren: 2,
    maxConcurrent: 1,
    maxChildRequests: 3,
    maxChildTurnRequests: 2,
  })
  expect(await admit('a')).toBe('yes')
  let second: string | undefined
  const waiting = admit('b').then((answer) => (second = answer))
  expect([await admit('a'), await admit('a'), await admit('c'), second]).toEqual([
    'last',
    'no',
    'no',
    undefined,
  ])
  subagents.endTurn('a')
  expect([await waiting, await admit('b')]).toEqual(['last', 'no'])
})

test('children that share the last requests are each told to finish', async () => {
  const { admit } = await crewRig({ maxChildRequests: 4 })
  const answers = [await admit('a'), await admit('b'), await admit('a'), await admit('b')]
  expect(answers).toEqual(['yes', 'yes', 'last', 'last'])
})

test('a child that waits its turn goes on when Troupe is unloaded', async () => {
  const { rig, admit } = await crewRig({ maxConcurrent: 1 })
  await admit('a')
  const waiting = admit('b')
  await rig.restart()
  expect(await waiting).toBe('yes')
})

test('a refusal says what to do, and the reviewer still has its place', async () => {
  const { rig, session, admit } = await crewRig({ maxChildren: 5, maxConcurrent: 1, maxChildRequests: 2 })
  await session.delegate('Survey the callers of sum.')
  expect(await session.delegate('Survey the tests of sum.')).toContain('Wait for a child to finish')
  await admit('a')
  await admit('a')
  expect(await session.delegate('Survey the docs of sum.')).toContain(
    'have used their 2 requests. Do the job yourself.',
  )
  await session.write('a.js', 'two\n')
  expect((await session.finish()).review?.status).toBe('lgtm')
  expect(rig.reviews).toHaveLength(1)
})

test('a call that fails before its child appears uses up nothing', async () => {
  const { session, subagents } = await crewRig({ maxChildren: 1 })
  const proposal = { callId: 'call', prompt: 'Survey the callers of sum.', inherits: false }
  await session.turn.delegate(proposal)
  subagents.settleCall('call', true)
  expect(await session.turn.delegate(proposal)).toBeUndefined()
})

test.each([
  ['native', 'no'],
  [undefined, 'yes'],
])('in mode %s no job is judged, and a third child hears %s', async (mode, answer) => {
  const { rig, session, admit } = await crewRig({ mode, maxConcurrent: 5 })
  expect(await session.delegate('Read a.js')).toBeUndefined()
  expect([await admit('a'), await admit('b'), await admit('c')]).toEqual(['yes', 'yes', answer])
  expect(rig.decisions('delegation')).toEqual([])
})
