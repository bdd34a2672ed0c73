import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createActor, fromPromise, waitFor } from 'xstate'
import { turnChart } from '../../../src/machines/turn/chart.ts'
import { cutOf, tokensIn, type Exchange } from '../../../src/machines/turn/cut.ts'
import { nextEffortState, type EffortState } from '../../../src/machines/turn/effort.ts'
import { featuresOf } from '../../../src/machines/turn/features.ts'
import { weightOf } from '../../../src/machines/turn/ledger.ts'
import { nextLook, pressureOf } from '../../../src/machines/turn/pressure.ts'
import { readReviewStatus } from '../../../src/machines/turn/review-prose.ts'
import { planShrink } from '../../../src/machines/turn/shrink.ts'
import { turnSamples } from './samples.ts'

const rules = { pressureTokens: 64_000, ceilingRatio: 1.5, retainTokens: 8000 }
const seeded = { seed: 4, numRuns: 300 }

test.each([
  [
    undefined,
    false,
    { compaction: ['selection'], review: false, effort: false, delegation: 'untouched', learning: false },
  ],
  [
    undefined,
    true,
    { compaction: ['selection', 'summary'], review: true, effort: true, delegation: 'judged' },
  ],
  ['auto', false, { review: true, advisor: false, effort: true, delegation: 'judged', learning: true }],
  ['single', true, { compaction: [], review: false, effort: false, delegation: 'refused' }],
  ['native', true, { compaction: [], review: true, effort: false, delegation: 'capped' }],
  ['native', false, { review: false, delegation: 'capped' }],
] as const)('mode %s with a key: %s', (mode, hasKey, features) => {
  const switches = {
    contextSelection: 'jev',
    reviewBeforeFinish: true,
    advisorModel: 'off',
    adaptiveEffort: 'high',
  } as const
  expect(featuresOf({ ...switches, mode }, hasKey)).toMatchObject(features)
})

describe('a replacement', () => {
  const survey = {
    load: { tokens: 64_000, window: null },
    oldTokens: 51_000,
    tailTokens: 8000,
    wordTokens: 0,
  }
  const flash = { input: 0.15, output: 0.6, cacheRead: 0.003 }

  // 17,850 tokens replace 51,000. With the tail, 25,850 are read again, and each request then saves 33,150.
  test.each([
    [flash, 'selection', 39],
    [flash, 'summary', 148],
    [{ input: 1, output: 1 }, 'selection', 0],
    [{ input: 1, output: 1, cacheRead: 0 }, 'selection', null],
    [null, 'selection', 8],
  ] as const)('at the price %j, by %s, pays back after %s requests', (price, method, breakEven) => {
    expect(planShrink({ ...survey, price }, rules, [method])).toEqual({
      methods: [method],
      budgetTokens: 17_850,
      breakEven,
    })
  })

  test("always has room for the user's words, and removes a tenth of the context", () => {
    const size = fc.nat(200_000)
    return fc.assert(
      fc.property(size, size, size, (rest, others, wordTokens) => {
        const oldTokens = others + wordTokens
        const load = { tokens: rest + oldTokens, window: null }
        const plan = planShrink({ load, oldTokens, tailTokens: 0, wordTokens, price: null }, rules, [
          'selection',
        ])
        if (plan === null) return
        expect(plan.budgetTokens).toBeGreaterThan(wordTokens)
        expect(oldTokens - plan.budgetTokens).toBeGreaterThanOrEqual(load.tokens / 10)
      }),
      seeded,
    )
  })

  test('is not considered again at the same size', () =>
    fc.assert(
      fc.property(fc.nat(500_000), fc.option(fc.integer({ min: 100, max: 1e6 })), (tokens, window) => {
        const load = { tokens, window }
        expect(pressureOf(load, rules) === 'calm' || nextLook(load, rules) > tokens).toBe(true)
      }),
      seeded,
    ))

  test("leaves the opening and the agent's latest exchange, and loses none", () => {
    const exchange = fc.record({
      from: fc.constantFrom('user', 'agent', 'host', 'checkpoint'),
      tokens: fc.nat(100),
    })
    return fc.assert(
      fc.property(fc.array(exchange), fc.nat(300), (parts, retained) => {
        const exchanges = parts as Exchange[]
        const { head, old, tail } = cutOf(exchanges, retained)
        expect([...head, ...old, ...tail]).toEqual(exchanges)
        expect(head.filter(({ from }) => from === 'agent' || from === 'checkpoint')).toEqual([])
        expect(old).not.toContain(exchanges.findLast(({ from }) => from === 'agent'))
        if (tail.filter(({ from }) => from === 'agent').length > 1)
          expect(tokensIn(tail)).toBeLessThanOrEqual(retained)
      }),
      seeded,
    )
  })
})

test.each([
  ['LGTM', 'lgtm'],
  ['**lgtm**\r\n\r\nThe change is fine.', 'lgtm'],
  ['I read both files and the tests. LGTM!', 'lgtm'],
  ['## Verdict: ✅ LGTM', 'lgtm'],
  ['`LGTM` - no defects found.', 'lgtm'],
  ['Defects: none\n\nLGTM', 'lgtm'],
  ['**DEFECTS:**\n- None.\n\nVerdict: LGTM', 'lgtm'],
  ['No defects found. LGTM.', 'lgtm'],
  ['结论：LGTM。', 'lgtm'],
  ['DEFECTS\n- a.js is wrong', 'defects'],
  ['Let me look.\n\n### Defects\n1. Off by one.', 'defects'],
  ['The verdict is: __defects found__', 'defects'],
  ['DEFECTS: none of the callers was updated.', 'defects'],
  ['a.js: LGTM.\nLGTM\nDEFECTS: b.js throws.', 'defects'],
  ['LGTM，没有发现问题。', 'lgtm'],
  ['LGTM - it holds even if the list is empty.', 'lgtm'],
  ['### Defects\r\n\r\nNo defects found.\r\n\r\nLGTM', 'lgtm'],
  ['I suspected a bug. However, the caller checks it.\n\nLGTM', 'lgtm'],
  ['```\nLGTM\n```', 'lgtm'],
  ['LGTM\n\nThe fixture reads:\n```yaml\ndefects: 3\nname: a\n```', 'lgtm'],
  ['I found 2 defects:\n1. a.js throws.\n2. b.js hangs.\n\nThe rest is fine. LGTM.', 'defects'],
  ['**Defect 1:** a.js throws.\n\n## b.js\nLGTM', 'defects'],
  ['Defects found in a.js:\n- It throws.', 'defects'],
  ['DEFECTS 1. a.js throws.', 'defects'],
  ['DEFECTS\n- No test covers the empty list.', 'defects'],
  ['DEFECTS\n- None of the callers was updated.', 'defects'],
  ['LGTM\n\n## Defects\n\nNone. The change is small.', 'lgtm'],
  ['LGTM\nDefects: none identified.', 'lgtm'],
  ['Defects: none identified.', 'lgtm'],
  ['LGTM\nDefects: []', 'lgtm'],
  ['LGTM\nDefects: 无', 'lgtm'],
  ['**缺陷：** 未发现明显问题。', 'lgtm'],
  ['LGTM\n\n**Defects**\n- (none)\n\n**Issues:** n/a', 'lgtm'],
  ['LGTM\n\nDefects: no blocking issues were found.', 'lgtm'],
  ['Approved. Defects found: 0', 'lgtm'],
  ['Defects: 无法处理空列表，a.js 会报错。', 'defects'],
  ['LGTM\n\nDefects: none that matter, though a.js is slow.', undefined],
  ['LGTM\n\nDefects: keine', undefined],
  ['LGTM\n\nDefects:\n- Minor: the name is long.', undefined],
  ['Defects: none.\n\n## Issues\n- a.js throws on an empty list.', undefined],
  ['Defects: none. However, b.js throws.', undefined],
  ['The loop drops the last item.', undefined],
  ['LGTM\n\nIt fixes the bug, and no caller breaks.', 'lgtm'],
  ['LGTM\n## Defects\nI did not find any.', 'lgtm'],
  ['LGTM\nDefects: there are none.', 'lgtm'],
  ['LGTM\nDefects: No blocking or major defects.', 'lgtm'],
  ['LGTM\nDefects: 0 blockers, 0 major', 'lgtm'],
  ['LGTM\nDefects: no cause for alarm here.', undefined],
  ['**Approved:** No\n\nsum.js subtracts.', undefined],
  ['Verdict: REJECT\n\nIt is off by one.\n\nNo other issues found.', undefined],
  ['It returns -1.\n\n## Security\nNo issues found.', undefined],
  ['Looks good. It subtracts, though.', undefined],
  ['审查不通过。\n测试部分：\n没有问题。', undefined],
  ['LGTM\n\nCritical: anyone can read the table.', undefined],
  ['LGTM\n\nThe await is missing on line 14.', undefined],
  ['### a.js\nLGTM.\n\n### b.js\nIt returns early.', undefined],
  ['I read a.js. LGTM.\n\nHowever, b.js throws on an empty list.', undefined],
  ['LGTM\n\nWait, the loop is off by one.', undefined],
  ['Verdict: NOT LGTM\n\n## a.js\nLGTM\n\n## b.js\nIt throws.', undefined],
  ['## a.js\nLGTM\n\n## b.js\n**Bug:** it throws.', undefined],
  ['The template says:\n```diff\n+# Checklist\n+LGTM\n```\nI could not check the rest.', undefined],
  ['LGTM，但是 b.js 会报错。', undefined],
  ['I cannot say LGTM without running it.', undefined],
  ['LGTM, but the second branch is wrong.', undefined],
  ['LGTM? Hard to tell.', undefined],
  ['Not LGTM.', undefined],
  ['Defects of this kind are common.', undefined],
  ['', undefined],
])('the verdict of %j is %s', (reply, verdict) => expect(readReviewStatus(reply)).toBe(verdict))

describe('effort', () => {
  function sent(requests: [offered: string, raiseTo?: string, model?: string][]) {
    let effortState: EffortState | null = null
    return requests.map(
      ([effort, raiseTo, model = 'a']) =>
        (effortState = nextEffortState(
          effortState,
          { model, effort, supported: ['off', 'low', 'high', 'max'] },
          raiseTo,
        )).sent,
    )
  }

  test('falls back although the host offers the raised level', () =>
    expect(sent([['low', 'high'], ['high'], ['low']])).toEqual(['high', 'low', 'low']))
  test('stays down once the person has undone a raise', () =>
    expect(
      sent([
        ['low', 'high'],
        ['high', 'high'],
        ['low', 'high'],
      ]),
    ).toEqual(['high', 'high', 'low']))
  test('is never lowered', () => expect(sent([['max', 'high']])).toEqual(['max']))
  test('is not set to a level that the model lacks', () => expect(sent([['low', 'xhigh']])).toEqual(['low']))
  test("stays at the person's choice until the model changes", () =>
    expect(sent([['low'], ['off', 'high'], ['off', 'high'], ['off', 'high', 'b']])).toEqual([
      'low',
      'off',
      'off',
      'high',
    ]))

  test.each([
    ['off', '..!...', '......'],
    ['always', '......', '^^^^^^'],
    ['decision_points', '....!.!....', '^^^.^^^^^..'],
    ['decision_points', '....!...!.....', '^^^.^^^.^^^^^^'],
  ])('under %s, the decision points %s give %s', async (thinking, points, raised) => {
    const actors = {
      recover: fromPromise(async () => {}),
      plan: fromPromise(async () => ({ tag: 'debugging', thinking })),
    }
    const actor = createActor(turnChart.provide({ actors } as any), {
      input: turnSamples.input as any,
    }).start()
    const ready = () => waitFor(actor, (snapshot) => !snapshot.hasTag('holding'))
    await ready()
    let seen = ''
    for (const point of points) {
      actor.send({
        type: 'STEP',
        load: { tokens: 0, window: null },
        trouble: null,
        isDecisionPoint: point === '!',
      })
      seen += (await ready()).hasTag('thinking') ? '^' : '.'
    }
    expect(seen).toBe(raised)
  })
})

test('no lesson moves a weight by more than a tenth, or out of 0 to 1', () =>
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0, max: 1, noNaN: true })), (qualities) => {
      const weight = weightOf(qualities)
      expect(Math.abs(weight - weightOf(qualities.slice(0, -1)))).toBeLessThanOrEqual(0.1 + 1e-12)
      expect(Math.abs(weight - 0.5)).toBeLessThanOrEqual(0.5)
    }),
    seeded,
  ))
