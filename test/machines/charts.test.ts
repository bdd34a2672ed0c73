import { createHash } from 'node:crypto'
import { createMachine, type AnyStateMachine } from 'xstate'
import { z } from 'zod'
import { describe, expect, test } from 'vitest'
import { contestantChart } from '../../src/machines/arena/contestant.ts'
import {
  matchChart,
  matchContextSchema,
  matchVersion,
  newMatchContext,
} from '../../src/machines/arena/match.ts'
import { completed, failedClosed } from '../../src/machines/ending.ts'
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

const ceiling = { requests: 100, tokens: 100, ms: 100 }
const incumbent = { commit: 'a', metric: 5 }
const candidate = { commit: 'b', tree: 'c' }
const standing = {
  attempts: 0,
  best: incumbent,
  used: { requests: 0, tokens: 0, ms: 0 },
  outage: { attempts: 0, message: '' },
}
const childEndings = [completed(''), failedClosed('doubt')]
const agentEnds = ['finished', 'providerFailed'].map((end) => ({ end, message: '', problem: '' }))

const charts: [string, AnyStateMachine, Samples][] = [
  [
    'research',
    researchChart,
    {
      input: newResearchContext({ direction: 'minimize', maxExperiments: 4, target: null }, ceiling),
      outputs: {
        recover: [{ deadline: 1 }],
        measureBaseline: [{ metric: 5 }, { problem: '' }],
        takeStock: [
          standing,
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
      input: { number: 1, incumbent, direction: 'minimize' },
      outputs: {
        propose: agentEnds,
        capture: [
          { kind: 'new', candidate },
          { kind: 'unusable', candidate, problem: '' },
        ],
        measure: [{ metric: 4 }, { metric: 6 }, { problem: '' }],
      },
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
        rank: [{ winner: null, verdict: '' }],
        child: childEndings,
      },
    },
  ],
  [
    'contestant',
    contestantChart,
    { input: { actor: 'c1' }, outputs: { edit: agentEnds, submit: [{ commit: 'a' }, { problem: 'x' }] } },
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
    digests: ['d0554a453340 1a8c94c5ec1f'],
  },
  {
    name: 'match',
    version: matchVersion,
    charts: [matchChart, contestantChart],
    context: matchContextSchema,
    digests: ['b6c8d4a18e18 f43ed9037952'],
  },
  {
    name: 'turn',
    version: turnVersion,
    charts: [turnChart],
    context: turnContextSchema,
    digests: ['512a72354d06 a31f6b8337b9'],
  },
])('the $name chart does not change without a new version', ({ version, charts, context, digests }) => {
  expect(digests).toHaveLength(version)
  expect(`${structureOf(...charts)} ${shapeOf(context)}`).toBe(digests.at(-1))
})
