// The states that every chart shares:
//
//   recovering → running → quiescing → completed | failed
//   running --CANCEL--> cancelling → quiescing → cancelled
//   running --PAUSE--> quiescing → paused --RESUME--> recovering
//   any doubt → quiescing → failedClosed
//
// A chart writes its own `recovering` and `running`, and spreads in the rest.
import { assign, enqueueActions, type ActionFunction, type EventObject } from 'xstate'
import * as z from 'zod'
import { noMessage } from '../base/message.ts'
import { cancelledBy, type Command } from './commands.ts'
import { effectSlot, type EffectInput } from './effect-slot.ts'
import { endingSchema, failedClosed, isFinal, type Ending } from './ending.ts'

export const lifecycleSchema = z.object({
  actor: z.string(),
  ending: endingSchema.nullable(),
  /** The ids of the spawned children that have not finished. */
  children: z.array(z.string()),
})
export type Lifecycle = z.infer<typeof lifecycleSchema>

export type LifecycleEvent =
  | Command
  | { type: 'DOUBT'; error: unknown }
  | { type: 'xstate.done.actor.child.*'; actorId: string; output: Ending | null }
  | { type: 'xstate.error.actor.child.*'; actorId: string; error: unknown }

export interface QuiesceInput extends EffectInput {
  ending: Ending | null
}

export function newLifecycle(actor: string): Lifecycle {
  return { actor, ending: null, children: [] }
}

/** The prefix tells a spawned child's end from an effect's. */
export function childId(actor: string): string {
  return `child.${actor}`
}

/** Goes on the chart's root, because a child can end while its parent is in any state. */
export const onChildEnd = {
  'xstate.done.actor.child.*': { actions: 'forgetChild' },
  'xstate.error.actor.child.*': { actions: 'forgetChild' },
} as const

/** Goes on `recovering` and `running`. It catches every effect's error, so that no invoke needs an `onError`. */
export const onInterruption = {
  CANCEL: { target: 'cancelling', actions: 'noteRequest' },
  PAUSE: { target: 'quiescing', actions: 'noteRequest' },
  DOUBT: { target: 'quiescing', actions: 'noteDoubt' },
  'xstate.error.actor.*': { target: 'quiescing', actions: ['noteDoubt', 'forgetChild'] },
} as const

const windingDown = {
  cancelling: {
    entry: 'stopChildren',
    always: { guard: 'hasNoChildren', target: 'quiescing' },
    on: { CANCEL: { actions: 'notePerson' }, PAUSE: { actions: 'notePerson' } },
  },
  quiescing: {
    initial: 'awaitingChildren',
    states: {
      awaitingChildren: {
        entry: 'stopChildren',
        always: { guard: 'hasNoChildren', target: 'endingProcesses' },
      },
      endingProcesses: {
        invoke: {
          src: 'quiesce',
          input: ({ context }: { context: Lifecycle }): QuiesceInput => ({
            actor: context.actor,
            ending: context.ending,
          }),
          onDone: 'quiet',
          onError: [
            { guard: 'endsDespiteDoubt', target: 'quiet' },
            { target: 'quiet', actions: 'noteDoubt' },
          ],
        },
      },
      quiet: { type: 'final' },
    },
    on: {
      CANCEL: [
        { guard: 'outlastsCancel', actions: 'notePerson' },
        { target: 'cancelling', actions: 'noteRequest' },
      ],
      PAUSE: [{ guard: 'overridesPause', actions: 'noteRequest' }, { actions: 'notePerson' }],
    },
    onDone: [
      { guard: 'endsCompleted', target: 'completed' },
      { guard: 'endsFailed', target: 'failed' },
      { guard: 'endsCancelled', target: 'cancelled' },
      { guard: 'endsPaused', target: 'paused' },
      { target: 'failedClosed' },
    ],
  },
  completed: { type: 'final' },
  failed: { type: 'final' },
  cancelled: { type: 'final' },
} as const

/** A run that was restored on its way to a final state goes on to it. */
const onResume = [
  { guard: 'endsForGood', target: 'quiescing' },
  { guard: 'wasCancelled', target: 'cancelling', actions: 'restoreCancel' },
  { target: 'recovering', actions: 'clearEnding' },
] as const

export const runLifecycleStates = {
  ...windingDown,
  paused: {
    on: {
      RESUME: onResume,
      CANCEL: [
        { guard: 'outlastsCancel', target: 'quiescing', actions: 'notePerson' },
        { target: 'cancelling', actions: 'noteRequest' },
      ],
      // Leftovers of a crash are ended on the way back here.
      PAUSE: [
        { guard: 'keepsEnding', target: 'quiescing', actions: 'notePerson' },
        { target: 'quiescing', actions: 'noteRequest' },
      ],
    },
  },
  failedClosed: {
    on: {
      RESUME: onResume,
      CANCEL: [{ guard: 'outlastsCancel' }, { target: 'cancelling', actions: 'noteRelease' }],
      PAUSE: { actions: 'notePerson' },
    },
  },
} as const

/** A child's `recovering`. */
export const replaying = {
  description: 'The run has ended any orphans. Steps that were recorded return their records.',
  always: 'running',
} as const

/** A child does not outlast a pause: its run spawns it again, and its recorded steps replay. */
export const childLifecycleStates = {
  ...windingDown,
  paused: { type: 'final' },
  failedClosed: { type: 'final' },
} as const

export const lifecycleEffects = { quiesce: effectSlot<void, QuiesceInput>() }

interface GuardArgs {
  context: Lifecycle
  event: EventObject
}

export const lifecycleGuards = {
  hasNoChildren: ({ context }: GuardArgs): boolean => context.children.length === 0,
  endsCompleted: ({ context }: GuardArgs): boolean => context.ending?.status === 'completed',
  endsFailed: ({ context }: GuardArgs): boolean => context.ending?.status === 'failed',
  endsCancelled: ({ context }: GuardArgs): boolean => context.ending?.status === 'cancelled',
  endsPaused: ({ context }: GuardArgs): boolean => context.ending?.status === 'paused',
  endsDespiteDoubt: ({ context }: GuardArgs): boolean => context.ending?.despiteDoubt === true,
  wasCancelled: ({ context }: GuardArgs): boolean => context.ending?.wasCancelled === true,
  endsForGood,
  /** A model may extend what it has cancelled, so its cancel must not replace a person's pause. */
  outlastsCancel: (args: GuardArgs): boolean =>
    endsForGood(args) ||
    (args.context.ending?.by === 'person' && isRequest(args.event) && args.event.by === 'model'),
  overridesPause,
  keepsEnding: (args: GuardArgs): boolean =>
    endsForGood(args) || (args.context.ending?.status === 'paused' && !overridesPause(args)),
}

function endsForGood({ context }: GuardArgs): boolean {
  return context.ending !== null && isFinal(context.ending.status)
}

/** A person's pause is the hardest to undo and the host's the easiest, so a weaker one never replaces it. */
function overridesPause({ context: { ending }, event }: GuardArgs): boolean {
  return (
    ending?.status === 'paused' &&
    isRequest(event) &&
    (event.by === 'person' || (event.by === 'model' && ending.by === 'host'))
  )
}

type Action<Context extends Lifecycle, Event extends EventObject = LifecycleEvent> = ActionFunction<
  Context,
  Event,
  Event,
  undefined,
  never,
  never,
  never,
  never,
  never
>

type SharedAction =
  | 'notePerson'
  | 'restoreCancel'
  | 'noteRequest'
  | 'noteRelease'
  | 'noteDoubt'
  | 'clearEnding'
  | 'stopChildren'
  | 'forgetChild'

/** `Own` are the chart's own events. None of these actions runs on them, so the cast is safe. */
export function lifecycleActions<Context extends Lifecycle, Own extends EventObject = never>(): Record<
  SharedAction,
  Action<Context, LifecycleEvent | Own>
> {
  return sharedActions<Context>() as Record<SharedAction, Action<Context, LifecycleEvent | Own>>
}

function sharedActions<Context extends Lifecycle>(): Record<SharedAction, Action<Context>> {
  const setEnding = (
    ending: (event: LifecycleEvent, earlier: Ending | null) => Ending | null,
  ): Action<Context> =>
    assign<Context, LifecycleEvent, undefined, LifecycleEvent, never>(({ context, event }) => ({
      ...context,
      ending: ending(event, context.ending),
    }))

  return {
    // The ending stays, but from now on only a person may undo it.
    notePerson: setEnding((event, earlier) =>
      earlier !== null &&
      isRequest(event) &&
      event.by === 'person' &&
      ['cancelled', 'failedClosed'].includes(earlier.status)
        ? { ...earlier, by: 'person' }
        : earlier,
    ),
    restoreCancel: setEnding(() => requested(cancelledBy('person'))),
    clearEnding: setEnding(() => null),
    noteRequest: setEnding(requested),
    noteRelease: setEnding((event) => ({ ...requested(event), despiteDoubt: true })),
    noteDoubt: setEnding((event, earlier) =>
      failedClosed('error' in event ? event.error : event.type, earlier),
    ),
    stopChildren: stopChildrenFor<Context>(({ ending }) => ending),
    forgetChild: enqueued<Context>(({ context, event, enqueue }) => {
      if (!('actorId' in event) || !context.children.includes(event.actorId)) return
      enqueue.stopChild(event.actorId)
      enqueue.assign(() => ({ ...context, children: context.children.filter((id) => id !== event.actorId) }))
      if ('output' in event && event.output?.status === 'failedClosed') {
        enqueue.raise({ type: 'DOUBT', error: event.output })
      }
    }),
  }
}

/** Cancels the children for an ending that is final, and pauses them for any other. */
export function stopChildrenFor<Context extends Lifecycle, Own extends EventObject = never>(
  endingOf: (context: Context) => Ending | null,
): Action<Context, LifecycleEvent | Own> {
  return enqueued<Context, LifecycleEvent | Own>(({ context, enqueue }) => {
    const ending = endingOf(context)
    const type = ending !== null && isFinal(ending.status) ? 'CANCEL' : 'PAUSE'
    for (const child of context.children)
      enqueue.sendTo(child, { type, by: 'troupe', reason: ending?.reason ?? noMessage })
  })
}

type Collect<Context extends Lifecycle, Event extends EventObject> = Parameters<
  typeof enqueueActions<Context, Event, undefined, Event, never, never, never, never, never>
>[0]

function enqueued<Context extends Lifecycle, Event extends EventObject = LifecycleEvent>(
  collect: Collect<Context, Event>,
): Action<Context, Event> {
  return enqueueActions(collect)
}

function isRequest(event: EventObject): event is Exclude<Command, { type: 'RESUME' }> {
  return event.type === 'CANCEL' || event.type === 'PAUSE'
}

function requested(event: LifecycleEvent): Ending {
  if (!isRequest(event)) throw new Error(`${event.type} is not a request to stop.`)
  const { type, ...why } = event
  return { status: type === 'CANCEL' ? 'cancelled' : 'paused', ...why }
}
