import { join } from 'node:path'
import { expect, test } from 'vitest'
import { endingOf } from '../../bench/live/ending.ts'
import {
  meanInterval,
  ratioInterval,
  shareDifferenceInterval,
  shareInterval,
} from '../../bench/live/intervals.ts'
import { startJevRelay } from '../../bench/live/jev-relay.ts'
import { apply } from '../../bench/live/meter-plugin.ts'
import { admit, readEntries, totalOf } from '../../bench/live/spend.ts'
import { summarize } from '../../bench/live/summary.ts'
import { jevKey, startJev } from '../support/jev-server.ts'
import { scratchFolder } from '../support/scratch.ts'

const near = (value: number, low: number, high: number) => ({
  value: expect.closeTo(value, 3),
  low: expect.closeTo(low, 3),
  high: expect.closeTo(high, 3),
})

function meterWith(changes: object = {}): any {
  const prices = { m: { input: 1e3, cacheRead: 1e2, output: 1e4 } }
  return {
    path: join(scratchFolder(), 'spend.jsonl'),
    plan: { effort: 'default', maxUsd: 1, maxRequests: 9, prices, turn: {}, ...changes },
  }
}

async function stream(meter: any, chunks: object[], model = 'm') {
  let listener: any
  apply({ on: (_: string, given: unknown) => (listener = given) } as any, meter)
  const passed = []
  for await (const chunk of listener({ provider: 'p', model, messages: ['x'.repeat(400)] }, () => chunks))
    passed.push(chunk)
  expect(passed).toEqual(chunks)
}

test('cached tokens are priced apart, a refused request is free, and one with no usage is estimated', async () => {
  const meter = meterWith()
  await stream(meter, [{ type: 'usage', usage: { inputTokens: 100, cacheReadTokens: 900, outputTokens: 1 } }])
  await stream(meter, [{ type: 'finish', reason: { kind: 'error', failure: { code: 'RATE_LIMIT' } } }])
  expect(totalOf(readEntries(meter.path))).toMatchObject({ usd: 0.2, requests: 2, cachedTokens: 900 })
  await stream(meter, [{ type: 'text-delta' }])
  expect(totalOf(readEntries(meter.path))).toMatchObject({
    usd: expect.closeTo(0.3, 1),
    estimatedRequests: 1,
    inputTokens: 100,
  })
  await expect(stream(meter, [], 'unknown')).rejects.toThrow('no-price')
})

test("Jev's spend stops the models, and theirs stops Jev", async () => {
  const jev = await startJev()
  const turn = { jevEndpoint: jev.settings.jevEndpoint }
  const meter = meterWith({
    turn,
    prices: { m: { input: 0, output: 0 }, 'jev-1.13': { input: 1e3, output: 0 } },
  })
  async function ask(through: any) {
    await using relay = await startJevRelay(through, jevKey)
    const body = JSON.stringify({ model: 'jev-1.13', state: 'a', questions: {} })
    const headers = { authorization: `Bearer ${relay.settings.apiKey}` }
    return (await fetch(relay.settings.jevEndpoint, { method: 'POST', headers, body })).status
  }
  expect(await ask(meter)).toBe(200)
  await expect(stream(meter, [])).rejects.toThrow('max-usd')

  const other = meterWith({ turn, maxRequests: 1 })
  admit(other, { provider: 'p', model: 'm' }, 0)
  expect([await ask(other), jev.requests.length]).toEqual([402, 1])
})

const entry = (changes: object = {}): any => ({ provider: 'p', model: 'm', ...changes })

test.each([
  [{ exitCode: 0 }, [entry({ failure: 'RATE_LIMIT' }), entry()], 'finished'],
  [{ exitCode: 0, timedOut: true }, [entry()], 'max-minutes'],
  [{ exitCode: 1 }, [entry(), entry({ refusal: 'max-requests' })], 'max-requests'],
  [{ exitCode: 1 }, [entry({ failure: 'CONTEXT_WINDOW_EXCEEDED' })], 'failed'],
])("an exit of %j is the arm's own", (exit, entries, end) => {
  expect(endingOf({ timedOut: false, ...exit }, entries, 'log')).toBe(end)
})

test.each([
  [1, [], 'no model request'],
  [1, [entry(), entry({ failure: 'AUTH' })], 'provider failed (AUTH)'],
  [0, [entry({ provider: 'jev', failure: 'http-401' }), entry()], 'Jev never answered'],
  [0, [entry(), entry({ refusal: 'no-price' })], 'no known price'],
  [undefined, [entry()], 'killed'],
])("a fault that is not the arm's leaves the case unfinished (%#)", (exitCode, entries, cause) => {
  expect(() => endingOf({ timedOut: false, exitCode }, entries, 'log')).toThrow(cause)
})

test('the intervals are the textbook ones', () => {
  expect(shareInterval([1, 1, 1, 1, 1, 1, 1, 1, 0, 0])).toEqual(near(0.8, 0.4902, 0.9433))
  expect(meanInterval([1, 2, 3, 4, 5])).toEqual(near(3, 1.0368, 4.9632))
  expect(meanInterval([1])).toEqual({ value: 1, low: null, high: null })
  expect(shareDifferenceInterval(Array(8).fill(0))).toEqual(near(0, -0.2772, 0.2772))
  expect(ratioInterval([40, 50, 60].map((part) => ({ part, whole: 100 })))).toEqual(near(0.5, 0.2516, 0.7484))
})

test('arms are compared on the same work, and repeats of a task do not narrow an interval', () => {
  const result = (task: string, arm: string, repeat: number, resolved: boolean, cachedTokens = 0): any => ({
    task,
    arm,
    repeat,
    resolved,
    end: 'finished',
    seconds: 1,
    spend: { ...totalOf([]), usd: arm === 'single' ? 1 : 3, inputTokens: 100, cachedTokens },
  })
  const round = (repeat: number) => [
    result('a', 'single', repeat, true, 600),
    result('b', 'single', repeat, false),
    result('a', 'subagents', repeat, true),
    result('b', 'subagents', repeat, true),
  ]
  const once = summarize([...round(1), result('c', 'single', 1, true)])
  expect(once).toMatchObject({
    tasks: 2,
    leftOut: 1,
    arms: [
      { resolved: { value: 0.5 }, cacheHitRate: { value: 0.75 }, difference: null },
      { resolved: { value: 1 }, difference: { resolved: { value: 0.5 }, usd: { value: 2 } } },
    ],
  })
  expect(summarize([1, 2, 3].flatMap(round)).arms[0]).toMatchObject({
    cases: 6,
    resolved: once.arms[0]!.resolved,
  })
})
