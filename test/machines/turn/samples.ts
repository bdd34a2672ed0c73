import { newTurnContext } from '../../../src/machines/turn/context.ts'
import { featuresOf } from '../../../src/machines/turn/features.ts'
import type { Samples } from '../../support/chart-graph.ts'

const switches = {
  contextSelection: 'jev',
  reviewBeforeFinish: true,
  advisorModel: 'auto',
  adaptiveEffort: 'high',
} as const
const rules = {
  pressureTokens: 100,
  ceilingRatio: 1.5,
  retainTokens: 10,
  reviewRounds: 1,
  advisorMaxConsults: 1,
}
const [calm, high, critical] = [10, 120, 200].map((tokens) => ({ tokens, window: null }))
const shrink = { methods: ['selection', 'summary'], budgetTokens: 10, breakEven: 5 }
const shrunk = [
  { load: calm, isReplaced: true },
  { load: critical, isReplaced: false },
]
const step = (load: unknown, isStalled = false) => ({
  type: 'STEP',
  load,
  trouble: isStalled ? { kind: 'stall', steps: 6 } : null,
  isDecisionPoint: isStalled,
})

const hostEvents = [
  step(calm),
  step(high),
  step(critical, true),
  { type: 'WRITE', path: null },
  { type: 'DELEGATE', proposal: {} },
  { type: 'STOPPING' },
  { type: 'REVIEW' },
  { type: 'END' },
  { type: 'FAIL' },
]

/** With every feature on. */
export const turnSamples: Samples = {
  input: newTurnContext({ ...rules, features: featuresOf(switches, true) }, calm!),
  // The host waits while the chart holds it.
  events: (snapshot) => (snapshot.hasTag('holding') ? [] : hostEvents),
  outputs: {
    survey: [
      { load: high, shrink: null },
      { load: high, shrink },
      { load: critical, shrink, hasBulkyTail: true },
    ],
    estimateWork: [1, 9],
    select: shrunk,
    summarize: shrunk,
    compare: [null, 'a change'].map((digest) => ({ digest, closed: [] })),
    chooseChange: [true, false],
    review: [{ status: 'defects', reason: '', digest: 'an earlier change' }],
    plan: ['off', 'decision_points', 'always'].map((thinking) => ({ tag: 'debugging', thinking })),
    weigh: [null],
  },
  // The regions' counters would multiply. Those of effort are all that a state depends on to be reached.
  essence: ({ ending, raisedFor }) => [ending, ending === null && raisedFor],
}
