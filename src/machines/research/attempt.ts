import { assign, setup } from 'xstate'
import type { AgentEnd } from '../agent-end.ts'
import { effectSlot, type EffectInput } from '../effect-slot.ts'
import { completed, failed, type Ending } from '../ending.ts'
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
} from '../lifecycle.ts'
import { present } from '../present.ts'
import type { Reading } from './metric.ts'
import {
  judgeReading,
  judgeUnfinished,
  judgeUnmeasured,
  type Candidate,
  type Capture,
  type Direction,
  type Incumbent,
  type Verdict,
} from './verdict.ts'

export interface AttemptInput {
  number: number
  incumbent: Incumbent
  direction: Direction
}

interface AttemptContext extends Lifecycle, AttemptInput {
  proposal: AgentEnd | null
  candidate: Candidate | null
  verdict: Verdict | null
}

export type ProposeInput = EffectInput & Pick<AttemptInput, 'number' | 'incumbent'>
export type CaptureInput = ProposeInput & { hypothesis: string }
export type MeasureInput = EffectInput & { commit: string }
export type RecordInput = ProposeInput & { proposal: AgentEnd; candidate: Candidate | null; verdict: Verdict }

export function attemptActor(number: number): string {
  return `attempt-${number}`
}

const identity = ({ actor, number, incumbent }: AttemptContext): ProposeInput => ({
  actor,
  number,
  incumbent,
})

/** One attempt: an agent edits, the edit becomes a commit, and the commit is measured and judged. */
export const attemptChart = setup({
  types: {
    context: {} as AttemptContext,
    events: {} as LifecycleEvent,
    input: {} as AttemptInput,
    output: {} as Ending | null,
  },
  actors: {
    ...lifecycleEffects,
    propose: effectSlot<AgentEnd, ProposeInput>(),
    capture: effectSlot<Capture, CaptureInput>(),
    measure: effectSlot<Reading, MeasureInput>(),
    record: effectSlot<void, RecordInput>(),
  },
  guards: {
    ...lifecycleGuards,
    agentFinished: (_, proposal: AgentEnd) => proposal.end === 'finished',
    isNewCandidate: (_, capture: Capture) => capture.kind === 'new',
  },
  actions: {
    ...lifecycleActions<AttemptContext>(),
    noteProposal: assign((_, proposal: AgentEnd) => ({
      proposal,
      verdict: proposal.end === 'finished' ? null : judgeUnfinished(proposal),
    })),
    noteCapture: assign((_, capture: Capture) => ({
      candidate: capture.candidate,
      verdict: capture.kind === 'new' ? null : judgeUnmeasured(capture),
    })),
    judge: assign(({ context }, reading: Reading) => ({
      verdict: judgeReading(reading, context.incumbent.metric, context.direction),
    })),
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
    proposal: null,
    candidate: null,
    verdict: null,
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
            input: ({ context }) => identity(context),
            onDone: [
              {
                guard: { type: 'agentFinished', params: ({ event }) => event.output },
                target: 'committing',
                actions: { type: 'noteProposal', params: ({ event }) => event.output },
              },
              { target: 'recording', actions: { type: 'noteProposal', params: ({ event }) => event.output } },
            ],
          },
        },
        committing: {
          invoke: {
            src: 'capture',
            input: ({ context }) => ({ ...identity(context), hypothesis: present(context.proposal).message }),
            onDone: [
              {
                guard: { type: 'isNewCandidate', params: ({ event }) => event.output },
                target: 'measuring',
                actions: { type: 'noteCapture', params: ({ event }) => event.output },
              },
              { target: 'recording', actions: { type: 'noteCapture', params: ({ event }) => event.output } },
            ],
          },
        },
        measuring: {
          invoke: {
            src: 'measure',
            input: ({ context }) => ({ actor: context.actor, commit: present(context.candidate).commit }),
            onDone: { target: 'recording', actions: { type: 'judge', params: ({ event }) => event.output } },
          },
        },
        recording: {
          invoke: {
            src: 'record',
            input: ({ context }) => ({
              ...identity(context),
              proposal: present(context.proposal),
              candidate: context.candidate,
              verdict: present(context.verdict),
            }),
            onDone: { target: 'recorded', actions: 'conclude' },
          },
        },
        recorded: { type: 'final' },
      },
    },
    ...childLifecycleStates,
  },
})
