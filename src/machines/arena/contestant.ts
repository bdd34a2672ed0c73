import { assign, raise, setup } from 'xstate'
import { msg, type Message } from '../base/message.ts'
import { present } from '../base/present.ts'
import type { AgentEnd } from '../lifecycle/agent-end.ts'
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
import { ownActor } from '../lifecycle/timed-run.ts'

/** A contestant's work as a commit, less what was set aside. */
export type Submission = { commit: string } | { problem: Message }

interface ContestantContext extends Lifecycle {
  work: AgentEnd | null
  submission: Submission | null
  /** From 1. */
  tryNumber: number
}

export type TryInput = EffectInput & { tryNumber: number }
export type CheckInput = TryInput & { commit: string }
export type FinishInput = EffectInput & { work: AgentEnd; submission: Submission }

function ownTry({ context: { actor, tryNumber } }: { context: ContestantContext }): TryInput {
  return { actor, tryNumber }
}

function commitOf({ submission }: ContestantContext): string {
  return present(submission !== null && 'commit' in submission ? submission.commit : null)
}

/** One contestant: its agent edits, and what it leaves is checked, whether or not it finished. A failed check can earn it another try. */
export const contestantChart = setup({
  types: {
    context: {} as ContestantContext,
    events: {} as LifecycleEvent,
    input: {} as EffectInput,
    output: {} as Ending | null,
  },
  actors: {
    ...lifecycleEffects,
    awaitWithdrawal: effectSlot<void>(),
    edit: effectSlot<AgentEnd, TryInput>(),
    submit: effectSlot<Submission, TryInput>(),
    /** Says whether it gets another try. */
    check: effectSlot<boolean, CheckInput>(),
    /** Gives the problem with the try that stands, if it has one. */
    finish: effectSlot<Message, FinishInput>(),
  },
  guards: {
    ...lifecycleGuards,
    hasCommit: (_, submission: Submission) => 'commit' in submission,
    mayRetry: (_, mayRetry: boolean) => mayRetry,
  },
  actions: {
    ...lifecycleActions<ContestantContext>(),
    noteWork: assign((_, work: AgentEnd) => ({ work })),
    noteSubmission: assign((_, submission: Submission) => ({ submission })),
    countTry: assign(({ context }) => ({ tryNumber: context.tryNumber + 1 })),
    conclude: assign((_, problem: Message) => ({
      ending: problem === '' ? completed(msg`Its checks have run.`) : failed(problem),
    })),
  },
}).createMachine({
  id: 'contestant',
  context: ({ input }) => ({ ...newLifecycle(input.actor), work: null, submission: null, tryNumber: 1 }),
  output: ({ context }) => context.ending,
  initial: 'recovering',
  states: {
    recovering: replaying,
    running: {
      on: onInterruption,
      onDone: 'quiescing',
      invoke: {
        src: 'awaitWithdrawal',
        input: ownActor,
        onDone: {
          actions: raise({ type: 'CANCEL', by: 'troupe', reason: msg`It was withdrawn from the match.` }),
        },
      },
      initial: 'editing',
      states: {
        editing: {
          invoke: {
            src: 'edit',
            input: ownTry,
            onDone: {
              target: 'committing',
              actions: { type: 'noteWork', params: output },
            },
          },
        },
        committing: {
          invoke: {
            src: 'submit',
            input: ownTry,
            onDone: [
              {
                guard: { type: 'hasCommit', params: output },
                target: 'checking',
                actions: { type: 'noteSubmission', params: output },
              },
              {
                target: 'recording',
                actions: { type: 'noteSubmission', params: output },
              },
            ],
          },
        },
        checking: {
          invoke: {
            src: 'check',
            input: ({ context }) => ({ ...ownTry({ context }), commit: commitOf(context) }),
            onDone: [
              { guard: { type: 'mayRetry', params: output }, target: 'editing', actions: 'countTry' },
              { target: 'recording' },
            ],
          },
        },
        recording: {
          invoke: {
            src: 'finish',
            input: ({ context: { actor, work, submission } }) => ({
              actor,
              work: present(work),
              submission: present(submission),
            }),
            onDone: { target: 'recorded', actions: { type: 'conclude', params: output } },
          },
        },
        recorded: { type: 'final' },
      },
    },
    ...childLifecycleStates,
  },
})
