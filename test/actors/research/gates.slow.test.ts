import { expect, test } from 'vitest'
import { outcomes, rig, setValue, type Move } from '../../support/rig.ts'

const gates = [{ command: 'true' }, { command: 'sh', args: ['-c', '! grep -E " [0-4] " candidate.json'] }]
const inTurn =
  (...moves: Move[]): Move =>
  (hands) =>
    moves.shift()!(hands)

test("a gate's failure goes back to the same proposer, and only what passes is measured", async () => {
  const r = rig({ registration: { gates, repeats: 1 }, moves: [inTurn(setValue(3), setValue(5))] })
  const run = await r.run()
  // The baseline, the spoiled files, the repaired candidate, and four final pairs.
  expect(run).toMatchObject({ best: 2, measurements: 3 + 8 })
  expect(run.attempts[0]!.hypothesis).toBe('Set the value to 3\n\nAfter a repair: Set the value to 5')
  expect(r.tasks[1]).toMatchObject({
    sessionId: r.tasks[0]!.sessionId,
    resume: true,
    prompt: expect.stringContaining('{ "value": 3 }'),
  })
  expect(r.git('rev-list', '--count', 'main..autoresearch/toy-1')).toBe('1')
})

test('repairs are bounded, keep to the same rules, and the next proposer is told', async () => {
  const cheat: Move = ({ write }) => write({ 'judge.mjs': '' })
  const moves = [
    inTurn(setValue(3), setValue(4), setValue(2)),
    inTurn(setValue(1), cheat, cheat),
    inTurn(setValue(0), setValue(10)),
    setValue(5),
  ]
  const r = rig({ registration: { gates }, moves })
  const run = await r.run()
  expect(outcomes(run)).toEqual(['failed', 'failed', 'failed', 'kept'])
  expect(run.attempts.map(({ reason }) => reason).join('\n')).toMatch(
    /^The gate `sh[^]*evaluator protects[^]*undid its edit/,
  )
  expect(r.tasks.at(-1)!.prompt).toContain('{ "value": 2 }')
})

test('a gate that fails on the baseline stops the run before any model is called', async () => {
  const r = rig({ registration: { gates: [{ command: 'sh', args: ['-c', 'echo 2 tests failed; exit 1'] }] } })
  expect(await r.run()).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/exited with status 1\.\n2 tests failed/),
  })
  expect(r.tasks).toEqual([])
})
