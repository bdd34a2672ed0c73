import { assign, setup } from 'xstate'
import { present } from '../base/present.ts'
import type { AgentEnd } from '../lifecycle/agent-end.ts'
import { effectSlot, type EffectInput } from '../lifecycle/effect-slot.ts'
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
import { unmeasured, type AttemptResult, type Candidate, type CandidateCheck } from './attempt-result.ts'
import type { AttemptStart } from './stopping.ts'

/** A proposer's turn, with the commit that its edit is counted from. */
export type Work = AgentEnd & { parent: string }

export interface AttemptContext extends Lifecycle, AttemptStart {
  work: Work | null
  hypothesis: string
  candidate: Candidate | null
  verdict: AttemptResult | null
  /** With the number of times that the candidate was put on the best, this keys each step's record. */
  repairs: number
  alignments: number
}

export interface GateFailure {
  verdict: AttemptResult
  isRepairable: boolean
}

export function attemptActor(number: number): string {
  return `attempt-${number}`
}

/** Every step is given the whole attempt. */
export type AttemptInput = EffectInput & AttemptContext
const wholeAttempt = ({ context }: { context: AttemptContext }): AttemptInput => context

/**
 * One attempt: an agent edits, and its edit is put on the best commit, gated, measured and confirmed.
 * Any step may give the verdict, and the next then passes straight on to `recording`.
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
    isDecided: ({ context }) => context.verdict !== null,
    isRepairable: (_, failure: GateFailure | null) => failure?.isRepairable === true,
    wasOvertaken: (_, result: 'recorded' | 'overtaken') => result === 'overtaken',
  },
  actions: {
    ...lifecycleActions<AttemptContext>(),
    noteWork: assign(({ context }, work: Work) => ({
      work,
      hypothesis:
        context.repairs === 0
          ? work.message
          : `${context.hypothesis}\n\nAfter a gate failed: ${work.message}`,
      verdict: work.end === 'finished' ? null : unmeasured('failed', work.problem),
    })),
    noteCandidate: assign((_, passage: CandidateCheck) => passage),
    noteVerdict: assign((_, verdict: AttemptResult | null) => ({ verdict })),
    countRepair: assign(({ context }) => ({ repairs: context.repairs + 1 })),
    countAlignment: assign(({ context }) => ({ alignments: context.alignments + 1, verdict: null })),
    conclude: assign(({ context }) => {
      const { outcome, reason } = present(context.verdict)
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
    verdict: null,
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
            onDone: {
              target: 'committing',
              actions: { type: 'noteWork', params: ({ event }) => event.output },
            },
          },
        },
        committing: {
          always: { guard: 'isDecided', target: 'recording' },
          invoke: {
            src: 'capture',
            input: wholeAttempt,
            onDone: {
              target: 'queueing',
              actions: { type: 'noteCandidate', params: ({ event }) => event.output },
            },
          },
        },
        queueing: {
          description: 'Waits for its turn to measure, which it holds until it is recorded or repaired.',
          always: { guard: 'isDecided', target: 'recording' },
          invoke: { src: 'awaitTurn', input: wholeAttempt, onDone: 'aligning' },
        },
        aligning: {
          description: 'Merges the candidate onto the best commit, if that is no longer its parent.',
          entry: 'countAlignment',
          invoke: {
            src: 'align',
            input: wholeAttempt,
            onDone: {
              target: 'gating',
              actions: { type: 'noteCandidate', params: ({ event }) => event.output },
            },
          },
        },
        gating: {
          always: { guard: 'isDecided', target: 'recording' },
          invoke: {
            src: 'gate',
            input: wholeAttempt,
            onDone: [
              {
                guard: { type: 'isRepairable', params: ({ event }) => event.output },
                target: 'repairing',
                actions: { type: 'noteVerdict', params: ({ event }) => event.output?.verdict ?? null },
              },
              {
                target: 'measuring',
                actions: { type: 'noteVerdict', params: ({ event }) => event.output?.verdict ?? null },
              },
            ],
          },
        },
        repairing: {
          entry: 'countRepair',
          invoke: {
            src: 'repair',
            input: wholeAttempt,
            onDone: {
              target: 'committing',
              actions: { type: 'noteWork', params: ({ event }) => event.output },
            },
          },
        },
        measuring: {
          always: { guard: 'isDecided', target: 'recording' },
          invoke: {
            src: 'screen',
            input: wholeAttempt,
            onDone: {
              target: 'confirming',
              actions: { type: 'noteVerdict', params: ({ event }) => event.output },
            },
          },
        },
        confirming: {
          always: { guard: 'isDecided', target: 'recording' },
          invoke: {
            src: 'confirm',
            input: wholeAttempt,
            onDone: {
              target: 'recording',
              actions: { type: 'noteVerdict', params: ({ event }) => event.output },
            },
          },
        },
        recording: {
          invoke: {
            src: 'record',
            input: wholeAttempt,
            onDone: [
              { guard: { type: 'wasOvertaken', params: ({ event }) => event.output }, target: 'aligning' },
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
