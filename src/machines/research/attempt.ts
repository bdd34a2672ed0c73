import { assign, setup } from 'xstate'
import { present } from '../base/present.ts'
import { effectSlot, output, type EffectInput } from '../lifecycle/effect-slot.ts'
import { completed, failed, type Ending } from '../lifecycle/ending.ts'
import {
  childLifecycleStates,
  lifecycleActions,
  lifecycleEffects,
  lifecycleGuards,
  newLifecycle,
  onInterruption,
  replaying,
  type Lifecycle,
  type LifecycleEvent,
} from '../lifecycle/states.ts'
import {
  unmeasured,
  type AttemptResult,
  type Candidate,
  type CandidateCheck,
  type GateFailure,
  type Work,
} from './attempt-result.ts'
import type { AttemptStart } from './stopping.ts'

export interface AttemptContext extends Lifecycle, AttemptStart {
  work: Work | null
  hypothesis: string
  candidate: Candidate | null
  result: AttemptResult | null
  /** The two counts tell each repeat of a step from the last, in the key of its record. */
  repairs: number
  /** How often the candidate has been put on top of the best commit. */
  alignments: number
}

export function attemptActor(number: number): string {
  return `attempt-${number}`
}

/** Every step is given the whole attempt. */
export type AttemptInput = EffectInput & AttemptContext
const wholeAttempt = ({ context }: { context: AttemptContext }): AttemptInput => context

/**
 * One attempt: an agent edits, and its edit is put on the best commit, gated, measured and confirmed.
 * A step that settles the attempt's result goes straight to `recording`.
 */
export const attemptChart = setup({
  types: {
    context: {} as AttemptContext,
    events: {} as LifecycleEvent,
    input: {} as AttemptStart,
    output: {} as Ending | null,
  },
  actors: {
    ...lifecycleEffects,
    propose: effectSlot<Work, AttemptInput>(),
    repair: effectSlot<Work, AttemptInput>(),
    capture: effectSlot<CandidateCheck, AttemptInput>(),
    awaitTurn: effectSlot<void, AttemptInput>(),
    align: effectSlot<CandidateCheck, AttemptInput>(),
    gate: effectSlot<GateFailure | null, AttemptInput>(),
    screen: effectSlot<AttemptResult | null, AttemptInput>(),
    confirm: effectSlot<AttemptResult, AttemptInput>(),
    record: effectSlot<'recorded' | 'overtaken', AttemptInput>(),
  },
  guards: {
    ...lifecycleGuards,
    agentFinished: (_, work: Work) => work.end === 'finished',
    mayBeMeasured: (_, check: CandidateCheck) => check.result === null,
    passedGates: (_, failure: GateFailure | null) => failure === null,
    looksBetter: (_, result: AttemptResult | null) => result === null,
    isRepairable: (_, failure: GateFailure | null) => failure?.isRepairable === true,
    wasOvertaken: (_, entry: 'recorded' | 'overtaken') => entry === 'overtaken',
  },
  actions: {
    ...lifecycleActions<AttemptContext>(),
    noteWork: assign(({ context }, work: Work) => ({
      work,
      hypothesis:
        context.repairs === 0
          ? work.message
          : `${context.hypothesis}\n\nAfter a gate failed: ${work.message}`,
      result: work.end === 'finished' ? null : unmeasured('failed', work.problem),
    })),
    noteCandidate: assign((_, check: CandidateCheck) => check),
    noteResult: assign((_, result: AttemptResult | null) => ({ result })),
    countRepair: assign(({ context }) => ({ repairs: context.repairs + 1 })),
    countAlignment: assign(({ context }) => ({ alignments: context.alignments + 1, result: null })),
    conclude: assign(({ context }) => {
      const { outcome, reason } = present(context.result)
      return { ending: outcome === 'failed' ? failed(reason) : completed(reason) }
    }),
  },
}).createMachine({
  id: 'attempt',
  context: ({ input }) => ({
    ...newLifecycle(attemptActor(input.number)),
    ...input,
    work: null,
    hypothesis: '',
    candidate: null,
    result: null,
    repairs: 0,
    alignments: 0,
  }),
  output: ({ context }) => context.ending,
  initial: 'recovering',
  states: {
    recovering: replaying,
    running: {
      on: onInterruption,
      onDone: 'quiescing',
      initial: 'proposing',
      states: {
        proposing: {
          invoke: {
            src: 'propose',
            input: wholeAttempt,
            onDone: [
              {
                guard: { type: 'agentFinished', params: output },
                target: 'committing',
                actions: { type: 'noteWork', params: output },
              },
              { target: 'recording', actions: { type: 'noteWork', params: output } },
            ],
          },
        },
        committing: {
          invoke: {
            src: 'capture',
            input: wholeAttempt,
            onDone: [
              {
                guard: { type: 'mayBeMeasured', params: output },
                target: 'queueing',
                actions: { type: 'noteCandidate', params: output },
              },
              { target: 'recording', actions: { type: 'noteCandidate', params: output } },
            ],
          },
        },
        queueing: {
          description: 'Waits for its turn to measure, which it holds until it is recorded or repaired.',
          invoke: { src: 'awaitTurn', input: wholeAttempt, onDone: 'aligning' },
        },
        aligning: {
          description: 'Merges the candidate onto the best commit, if that is no longer its parent.',
          entry: 'countAlignment',
          invoke: {
            src: 'align',
            input: wholeAttempt,
            onDone: [
              {
                guard: { type: 'mayBeMeasured', params: output },
                target: 'gating',
                actions: { type: 'noteCandidate', params: output },
              },
              { target: 'recording', actions: { type: 'noteCandidate', params: output } },
            ],
          },
        },
        gating: {
          invoke: {
            src: 'gate',
            input: wholeAttempt,
            onDone: [
              { guard: { type: 'passedGates', params: output }, target: 'measuring' },
              {
                guard: { type: 'isRepairable', params: output },
                target: 'repairing',
                actions: { type: 'noteResult', params: ({ event }) => present(event.output).result },
              },
              {
                target: 'recording',
                actions: { type: 'noteResult', params: ({ event }) => present(event.output).result },
              },
            ],
          },
        },
        repairing: {
          entry: 'countRepair',
          invoke: {
            src: 'repair',
            input: wholeAttempt,
            onDone: [
              {
                guard: { type: 'agentFinished', params: output },
                target: 'committing',
                actions: { type: 'noteWork', params: output },
              },
              { target: 'recording', actions: { type: 'noteWork', params: output } },
            ],
          },
        },
        measuring: {
          invoke: {
            src: 'screen',
            input: wholeAttempt,
            onDone: [
              { guard: { type: 'looksBetter', params: output }, target: 'confirming' },
              { target: 'recording', actions: { type: 'noteResult', params: output } },
            ],
          },
        },
        confirming: {
          invoke: {
            src: 'confirm',
            input: wholeAttempt,
            onDone: { target: 'recording', actions: { type: 'noteResult', params: output } },
          },
        },
        recording: {
          invoke: {
            src: 'record',
            input: wholeAttempt,
            onDone: [
              { guard: { type: 'wasOvertaken', params: output }, target: 'aligning' },
              { target: 'recorded', actions: 'conclude' },
            ],
          },
        },
        recorded: { type: 'final' },
      },
    },
    ...childLifecycleStates,
  },
})
