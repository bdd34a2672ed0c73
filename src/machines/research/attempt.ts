import { assign, setup } from 'xstate'
import { joined } from '../base/message.ts'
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
  type Candidate,
  type CandidateCheck,
  type StepResult,
  type Work,
} from './attempt-result.ts'
import type { AttemptStart } from './stopping.ts'

export interface AttemptContext extends Lifecycle, AttemptStart {
  work: Work | null
  hypothesis: string
  candidate: Candidate | null
  result: StepResult | null
  /** What the latest repair was for. */
  failure: StepResult | null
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

function withRepairMessage(hypothesis: string, message: string): string {
  if (hypothesis === '') return message
  return hypothesis.includes(message) ? hypothesis : `${hypothesis}\n\nAfter a repair: ${message}`
}

/**
 * One attempt: an agent edits, and its edit is put on the best commit, gated, screened, measured and confirmed.
 * A step that gives a result ends the attempt, unless the proposer may repair the edit.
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
    gate: effectSlot<StepResult | null, AttemptInput>(),
    screen: effectSlot<StepResult | null, AttemptInput>(),
    measure: effectSlot<StepResult | null, AttemptInput>(),
    confirm: effectSlot<StepResult, AttemptInput>(),
    record: effectSlot<'recorded' | 'overtaken', AttemptInput>(),
  },
  guards: {
    ...lifecycleGuards,
    agentFinished: (_, work: Work) => work.end === 'finished',
    mayBeMeasured: (_, check: CandidateCheck) => check.result === null,
    passed: (_, result: StepResult | null) => result === null,
    looksBetter: (_, result: StepResult | null) => result === null,
    isRepairable: ({ context }) => context.result?.isRepairable === true,
    wasOvertaken: (_, entry: 'recorded' | 'overtaken') => entry === 'overtaken',
  },
  actions: {
    ...lifecycleActions<AttemptContext>(),
    noteWork: assign(({ context }, work: Work) => ({
      work,
      hypothesis: withRepairMessage(context.hypothesis, work.message),
      result:
        work.end === 'finished'
          ? null
          : unmeasured('failed', joined([context.failure?.reason, work.problem], '\n')),
    })),
    noteCandidate: assign((_, check: CandidateCheck) => check),
    noteResult: assign((_, result: StepResult | null) => ({ result })),
    countRepair: assign(({ context }) => ({ repairs: context.repairs + 1, failure: context.result })),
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
    failure: null,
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
              { target: 'deciding', actions: { type: 'noteCandidate', params: output } },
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
              { guard: { type: 'passed', params: output }, target: 'screening' },
              { target: 'deciding', actions: { type: 'noteResult', params: output } },
            ],
          },
        },
        screening: {
          description: "Runs the evaluator's quick screen, if it has one.",
          invoke: {
            src: 'screen',
            input: wholeAttempt,
            onDone: [
              { guard: { type: 'passed', params: output }, target: 'measuring' },
              { target: 'deciding', actions: { type: 'noteResult', params: output } },
            ],
          },
        },
        deciding: { always: [{ guard: 'isRepairable', target: 'repairing' }, { target: 'recording' }] },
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
            src: 'measure',
            input: wholeAttempt,
            onDone: [
              { guard: { type: 'looksBetter', params: output }, target: 'confirming' },
              { target: 'deciding', actions: { type: 'noteResult', params: output } },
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
