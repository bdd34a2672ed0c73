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
}

export type CheckInput = EffectInput & { commit: string }
export type FinishInput = EffectInput & { work: AgentEnd; submission: Submission }

function commitOf({ submission }: ContestantContext): string {
  return present(submission !== null && 'commit' in submission ? submission.commit : null)
}

/** One contestant: its agent edits, and what it leaves is checked, whether or not it finished. */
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
    edit: effectSlot<AgentEnd>(),
    submit: effectSlot<Submission>(),
    check: effectSlot<void, CheckInput>(),
    finish: effectSlot<void, FinishInput>(),
  },
  guards: { ...lifecycleGuards, hasCommit: (_, submission: Submission) => 'commit' in submission },
  actions: {
    ...lifecycleActions<ContestantContext>(),
    noteWork: assign((_, work: AgentEnd) => ({ work })),
    noteSubmission: assign((_, submission: Submission) => ({ submission })),
    conclude: assign(({ context }) => {
      const submission = present(context.submission)
      const problem = 'problem' in submission ? submission.problem : present(context.work).problem
      return { ending: problem === '' ? completed(msg`Its checks have run.`) : failed(problem) }
    }),
  },
}).createMachine({
  id: 'contestant',
  context: ({ input }) => ({ ...newLifecycle(input.actor), work: null, submission: null }),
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
            input: ownActor,
            onDone: {
              target: 'committing',
              actions: { type: 'noteWork', params: output },
            },
          },
        },
        committing: {
          invoke: {
            src: 'submit',
            input: ownActor,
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
            input: ({ context }) => ({ actor: context.actor, commit: commitOf(context) }),
            onDone: 'recording',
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
            onDone: { target: 'recorded', actions: 'conclude' },
          },
        },
        recorded: { type: 'final' },
      },
    },
    ...childLifecycleStates,
  },
})
