import { childLifecycleStates, onInterruption } from '../lifecycle/states.ts'
import { ownActor } from '../lifecycle/timed-run.ts'
import { advisor, compaction, delegation, effort, pressure, review } from './regions.ts'
import { turnSetup } from './setup.ts'

/**
 * One turn of a root session. The host sends the events, and waits while any state is tagged `holding`.
 * Requests get the raised effort while any state is tagged `thinking`. A paused turn is never resumed: the
 * next turn starts from its context.
 */
export const turnChart = turnSetup.createMachine({
  id: 'turn',
  context: ({ input }) => input,
  output: ({ context }) => context.ending,
  initial: 'recovering',
  states: {
    recovering: {
      tags: 'holding',
      on: onInterruption,
      invoke: { src: 'recover', input: ownActor, onDone: 'running' },
    },
    running: {
      on: { ...onInterruption, FAIL: { target: 'quiescing', actions: 'noteFailure' } },
      onDone: { target: 'quiescing', actions: 'conclude' },
      initial: 'open',
      states: {
        open: {
          type: 'parallel',
          on: { END: [{ guard: 'learns', target: 'learning' }, { target: 'ended' }] },
          states: { pressure, compaction, review, advisor, effort, delegation },
        },
        learning: {
          description: 'The host does not wait for this.',
          invoke: { src: 'learn', input: ownActor, onDone: 'ended' },
        },
        ended: { type: 'final' },
      },
    },
    ...childLifecycleStates,
  },
})
