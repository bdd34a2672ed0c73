import { expect, test } from 'vitest'
import { workAfter } from '../../../src/machines/judge/later-work.ts'
import { localJudge } from '../../../src/machines/judge/local.ts'
import type { Candidate, LaterWork } from '../../../src/machines/judge/questions.ts'
import type { Fact } from '../../../src/machines/session/facts.ts'
import { inEnglish } from '../../../src/machines/base/message.ts'

test.each([
  ['Fix the crash in the parser.', 'debugging decision_points'],
  ['修复登录失败的问题', 'debugging decision_points'],
  ['The upload test is flaky. Fix it.', 'debugging always'],
  ['Add a --json flag.', 'implementation decision_points'],
  ['Please review my last commit.', 'review always'],
  ['How should we split this module?', 'planning always'],
  ['Where is the config read?', 'retrieval off'],
  ['Find the config and rename it.', 'implementation decision_points'],
  ['Look at a.js and delete the dead code.', 'implementation decision_points'],
  ['Yes, go on.', 'planning off'],
])('%j is %s', (request, expected) => {
  const { tag, thinking } = localJudge.plan({
    request,
    previous: { tag: 'planning', thinking: 'off' },
  }).answer
  expect(`${tag} ${thinking}`).toBe(expected)
})

test.each([
  ['List the callers of parse(), with their arguments.', false, null],
  ['  list the   TESTS of parse.', false, "Use that child's report"],
  ['Run `npm test`.', false, 'Make that call yourself'],
  ['Run the tests, and find out why each one fails.', false, null],
  ['Check the lexer as we discussed.', false, 'Put what the child needs'],
  ['Check the lexer as we discussed.', true, null],
  ['Add error handling to parser.ts.', false, 'Make that change yourself'],
  ['修改src/parser.ts的错误处理。', false, 'Make that change yourself'],
  ['Fix the loop at src/parser.ts#L30.', false, 'Make that change yourself'],
  ['Add error handling to myparser.ts.', false, null],
  ['Say what to change in src/parser.ts, but do not edit it.', false, null],
])('the job %j, inheriting: %s, gets the refusal %s', (prompt, inherits, refusal) => {
  const ask = {
    request: '',
    proposal: { callId: '', prompt, inherits },
    earlier: ['List the tests of parse.'],
    changed: ['src/parser.ts'],
  }
  expect(inEnglish(localJudge.delegation(ask).answer)).toEqual(refusal && expect.stringContaining(refusal))
})

test.each([
  ['worker', 0.5, 'own'],
  ['reviewer', 0.5, 'middling'],
  ['advisor', 0.5, 'dear'],
  ['worker', 0.6, 'unpriced'],
] as const)('as %s, when the unpriced model weighs %d, the pick is %s', (role, weight, model) => {
  const one = (name: string, usd: number | null): Candidate => ({
    provider: '',
    model: name,
    isExecutors: name === 'own',
    weight: usd === null ? weight : 0.5,
    usd,
  })
  const candidates = [one('unpriced', null), one('dear', 9), one('middling', 2), one('own', 1)]
  expect(localJudge.route({ role, job: '', candidates }).answer.model).toBe(model)
})

const failed = { key: 'pytest', outcome: 'failed' as const, failing: ['t.py::test_empty'] }
const passed = { key: 'pytest', outcome: 'passed' as const, failing: [] }
const claim = 'DEFECTS\n- `src/a.py:12` drops the last row, so test_empty fails.'

test.each<[string, string, Partial<LaterWork>, number | null]>([
  ['acted on, whose test then passes', claim, { tests: [failed, passed] }, 1],
  ['acted on, whose test still fails', claim, { tests: [failed] }, 0],
  ['acted on, with no test run', claim, {}, 0.75],
  [
    'acted on, where only another command passes',
    claim,
    { tests: [{ ...passed, key: 'pytest other.py' }] },
    0.75,
  ],
  [
    'acted on, where only another test fails',
    claim,
    { tests: [{ ...failed, key: 'npm test', failing: ['other'] }] },
    0.75,
  ],
  ['ignored, although all ends well', claim, { edited: ['src/b.py'], tests: [passed] }, null],
  ['that names nothing', 'The code could be cleaner.', { tests: [passed] }, null],
  ['beside one that was ignored', `${claim}\n- b.py is slow.`, { tests: [passed] }, 1],
])('a claim %s', (_, report, later, quality) => {
  const whole = { edited: ['src/a.py'], tests: [], failingBefore: [failed], ...later }
  expect(localJudge.assessment({ report, later: whole }).answer).toBe(quality)
})

test("a worker's own edit is not taken for the executor acting on its report", () => {
  const edited = (role: 'worker' | 'reviewer') => {
    const facts: Fact[] = [
      { kind: 'report', role, model: '', text: '' },
      { kind: 'changed', path: 'a.py', digest: '1' },
    ]
    return workAfter(facts, 0).edited
  }
  expect([edited('worker'), edited('reviewer')]).toEqual([[], ['a.py']])
})
