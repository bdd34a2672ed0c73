import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { createMachine, type AnyStateMachine } from 'xstate'
import { z } from 'zod'
import { contestantChart } from '../../src/machines/arena/contestant.ts'
import {
  matchChart,
  matchContextSchema,
  matchVersion,
  newMatchContext,
} from '../../src/machines/arena/match.ts'
import { compareChart, compareVersion } from '../../src/machines/compare/chart.ts'
import { completed, failed, failedClosed } from '../../src/machines/lifecycle/ending.ts'
import { newTimedRun, timedRunSchema } from '../../src/machines/lifecycle/timed-run.ts'
import { attemptChart } from '../../src/machines/research/attempt.ts'
import {
  newResearchContext,
  researchChart,
  researchContextSchema,
  researchVersion,
} from '../../src/machines/research/run.ts'
import { turnChart } from '../../src/machines/turn/chart.ts'
import { turnContextSchema, turnVersion } from '../../src/machines/turn/context.ts'
import { explore, structureOf, type Samples } from '../support/chart-graph.ts'
import { turnSamples } from './turn/samples.ts'

const ceiling = { requests: 100, tokens: 100, ms: 100, usd: null }
const candidate = { commit: 'b', tree: 'c', parent: 'a' }
const result = (outcome: string) => ({ outcome, metric: null, gain: null, otherMetrics: {}, reason: '' })
const candidateChecks = [
  { candidate, result: null },
  { candidate, result: result('failed') },
]
const standing = {
  attempts: 0,
  open: [],
  sinceKeep: 0,
  assured: 5,
  used: { requests: 0, tokens: 0, ms: 0, usd: 0 },
  outage: { attempts: 0, message: '' },
  warning: null,
  obstacle: null,
}
const childEndings = [completed(''), failedClosed('doubt')]
const agentEnds = ['finished', 'providerFailed'].map((end) => ({ end, message: '', problem: '' }))

const charts: [string, AnyStateMachine, Samples][] = [
  [
    'research',
    researchChart,
    {
      input: newResearchContext(
        { direction: 'minimize', maxExperiments: 4, target: 1, patience: null, parallel: 2 },
        ceiling,
      ),
      outputs: {
        recover: [{ deadline: 1 }],
        measureBaseline: [null, 'a problem'],
        verify: [null, 'why not'],
        takeStock: [
          standing,
          { ...standing, open: [1, 2].map((number) => ({ number, lane: number })) },
          { ...standing, assured: 0 },
          { ...standing, attempts: 4 },
          { ...standing, attempts: 3, outage: { attempts: 3, message: '' } },
        ],
        child: childEndings,
      },
    },
  ],
  [
    'attempt',
    attemptChart,
    {
      input: { number: 1, lane: 1 },
      outputs: {
        propose: agentEnds,
        repair: agentEnds,
        capture: candidateChecks,
        align: candidateChecks,
        gate: [null, ...[true, false].map((isRepairable) => ({ ...result('failed'), isRepairable }))],
        screen: [null, result('rejected')],
        measure: [null, result('rejected')],
        confirm: [result('kept')],
        record: ['recorded', 'overtaken'],
      },
      // The effects bound the repairs and the alignments, and no guard reads them.
      essence: ({ ending, result: given }) => [ending, given?.outcome, given?.isRepairable],
    },
  ],
  [
    'match',
    matchChart,
    {
      input: newMatchContext(2, ceiling),
      outputs: {
        recover: [{ deadline: 1 }],
        checkBase: [{ waiting: ['c1', 'c2', 'c3'] }, { waiting: [] }, { problem: '' }],
        verify: [completed('')],
        child: childEndings,
      },
    },
  ],
  [
    'contestant',
    contestantChart,
    {
      input: { actor: 'c1' },
      outputs: {
        edit: agentEnds,
        submit: [{ commit: 'a' }, { problem: 'x' }],
        check: [true, false],
        finish: ['', 'x'],
      },
      // The effects bound the tries, and no guard reads them.
      essence: ({ ending }) => ending,
    },
  ],
  [
    'compare',
    compareChart,
    {
      input: newTimedRun(ceiling),
      outputs: {
        recover: [{ deadline: 1 }],
        verify: [completed(''), failed('', '')],
      },
    },
  ],
  ['turn', turnChart, turnSamples],
]

describe.each(charts)('the %s chart', (_, chart, samples) => {
  const graph = explore(chart, samples)

  test('reaches every state', () => expect(graph.unreached).toEqual([]))
  test('accepts CANCEL in every live state', () => expect(graph.deafToCancel).toEqual([]))
  test('can reach an end from every state', () => expect(graph.unableToEnd).toEqual([]))

  test('has the shared lifecycle, and no timer', () => {
    const names = [
      'recovering',
      'running',
      'cancelling',
      'quiescing',
      'completed',
      'failed',
      'cancelled',
      'paused',
      'failedClosed',
    ]
    expect(Object.keys(chart.states).sort()).toEqual(names.sort())
    expect(JSON.stringify(chart.config)).not.toContain('"after"')
  })

  test('rests only with no child left, in the state that its ending names', () => {
    const resting = graph.snapshots.filter(
      ({ value }) => typeof value === 'string' && !['recovering', 'cancelling'].includes(value),
    )
    expect(resting.length).toBeGreaterThan(4)
    for (const { value, context } of resting)
      expect(context).toMatchObject({ children: [], ending: { status: value } })
  })
})

test('the graph checks catch a faulty chart', () => {
  const faulty = createMachine({
    id: 'faulty',
    context: { children: [] },
    initial: 'running',
    states: {
      running: { on: { CANCEL: 'done', PAUSE: 'stuck' } },
      stuck: {},
      island: {},
      done: { type: 'final' },
    },
  })
  expect(explore(faulty, { input: undefined, outputs: {} })).toMatchObject({
    unreached: ['faulty.island'],
    deafToCancel: ['"stuck"'],
    unableToEnd: ['"stuck"'],
  })
})

const shapeOf = (schema: z.ZodType) =>
  createHash('sha256')
    .update(JSON.stringify(z.toJSONSchema(schema)))
    .digest('hex')
    .slice(0, 12)

// After changing a chart or its context, raise its version and add an entry. Released entries never change.
test.each([
  {
    name: 'research',
    version: researchVersion,
    charts: [researchChart, attemptChart],
    context: researchContextSchema,
    digests: [
      '078d570ba10c f0f81660818f',
      '0b29105ccb57 f0f81660818f',
      'd9af6d772e0c 7c18493d1648',
      'd9af6d772e0c 9e1f74bd54cf',
      '7cefdb36d8c1 cacff6d95596',
    ],
  },
  {
    name: 'match',
    version: matchVersion,
    charts: [matchChart, contestantChart],
    context: matchContextSchema,
    digests: [
      'b6c8d4a18e18 4b609afaba4e',
      'f3ad45cb4b51 cdea1eec37d4',
      'f3ad45cb4b51 43ed828fdb4b',
      'f3ad45cb4b51 f3ca727e2aac',
      '0ccfdba97177 f3ca727e2aac',
    ],
  },
  {
    name: 'compare',
    version: compareVersion,
    charts: [compareChart],
    context: timedRunSchema,
    digests: ['01ab18fc52fa fbe752683c87', '01ab18fc52fa 1fb9cdcd507d', '01ab18fc52fa eecaaba1d5e6'],
  },
  {
    name: 'turn',
    version: turnVersion,
    charts: [turnChart],
    context: turnContextSchema,
    digests: [
      '1b038f6ca3ac a5378adce34a',
      '7bb3572bc88e a26a3242d18a',
      'c766dbe1f9ff 1e99317555f8',
      'c766dbe1f9ff af6d458ce3dd',
      'eba872203e94 318ab146d8ae',
    ],
  },
])('the $name chart does not change without a new version', ({ version, charts, context, digests }) => {
  expect(digests).toHaveLength(version)
  expect(`${structureOf(...charts)} ${shapeOf(context)}`).toBe(digests.at(-1))
})
