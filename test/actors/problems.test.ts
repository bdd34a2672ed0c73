import { expect, test } from 'vitest'
import { toyRequest } from '../../scripts/harness/toy.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import { requireNoNewProblem, settingProblems } from '../../src/actors/turn/setting-problems.ts'
import { inEnglish } from '../../src/machines/base/message.ts'
import { rig } from '../support/rig.ts'

const offer = { providers: ['p'], routes: [{ provider: 'p', model: 'm', efforts: ['high', 'max'] }] }
const turnWith = (turn: object) => settingsSchema.parse({ turn }).turn
const problemsWith = (turn: object) => inEnglish(settingProblems(turnWith(turn), offer))

test('a keyword is that keyword in any case, and never a model', () => {
  expect(turnWith({ advisorModel: 'Off', reviewerModel: ' SAME ', adaptiveEffort: 'OFF' })).toMatchObject({
    advisorModel: 'off',
    reviewerModel: 'same',
    adaptiveEffort: 'off',
  })
})

test.each([
  [{ adaptiveEffort: 'hihg' }, 'adaptiveEffort', 'Choose one of: off, high, max.'],
  [{ reviewerModel: 'smae' }, 'reviewerModel', 'dsh lists no model "smae"'],
  [{ modelRoutes: { m: 'nobody' } }, 'modelRoutes', 'dsh has no provider "nobody". Use one of: p.'],
  [{ retainTokens: 64_000 }, 'retainTokens', 'must be smaller than the threshold'],
])('the setting %j has a problem', (turn, path, text) => {
  expect(problemsWith(turn)).toEqual([{ path, message: expect.stringContaining(text) }])
})

test('a model that dsh does not list can be chosen once it has a route', () => {
  expect(problemsWith({ advisorModel: 'own', modelRoutes: { own: 'p' } })).toEqual([])
})

test("an edit is refused for a problem that it makes elsewhere, but not for the config's own", () => {
  const faulty = settingProblems(turnWith({ reviewerModel: 'smae' }), offer)
  expect(() => requireNoNewProblem('mode', faulty, faulty)).not.toThrow()
  const small = settingProblems(turnWith({ pressureTokens: 5000 }), offer)
  expect(() => requireNoNewProblem('pressureTokens', [], small)).toThrow('smaller than the threshold')
})

test("a request's problems are all found at once, each by its argument, and nothing starts", async () => {
  const { troupe, caller, root } = rig()
  const problems = async (changes: object) =>
    inEnglish(await troupe.problems('research', { ...toyRequest, repository: root, ...changes }, caller))
  expect(await problems({})).toEqual([])
  expect(
    await problems({ objective: '', max_experiments: 2.5, evaluator_id: 'x', mutable_globs: ['scr/**'] }),
  ).toEqual(
    expect.arrayContaining([
      { path: 'objective', message: 'Fill this in.' },
      { path: 'max_experiments', message: 'Give a whole number.' },
      { path: 'evaluator_id', message: expect.stringContaining('"x"') },
      { path: 'mutable_globs', message: expect.stringContaining('No file matches scr/**'), isWarning: true },
    ]),
  )
  expect(troupe.store.runs.newestFirst()).toEqual([])
})
