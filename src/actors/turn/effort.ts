import { isDeepStrictEqual } from 'node:util'
import { msg } from '../../machines/base/message.ts'
import { nextEffortState } from '../../machines/turn/effort.ts'
import type { Route } from '../base/ports.ts'
import { oneLine } from '../base/text.ts'
import type { TurnScope } from './scope.ts'

/**
 * The effort to send in place of the route's own, if any. Even with `adapts` off, this undoes a raise by an
 * earlier turn.
 */
export async function effortFor(
  { store, task, ports }: TurnScope,
  route: Route,
  { adapts, isRaised }: { adapts: boolean; isRaised: boolean },
): Promise<string | undefined> {
  const before = store.sessions.effortState(task.sessionId)
  if (!adapts && before?.sent === before?.resting) return undefined
  const effort = route.effort ?? (await ports.models.defaultEffort(route))
  if (effort === undefined) return undefined

  const offer = { model: route.model, effort, supported: await ports.models.efforts(route) }
  const effortState = nextEffortState(before, offer, isRaised ? task.settings.adaptiveEffort : undefined)
  const { adaptiveEffort } = task.settings
  if (adapts && before?.model !== effortState.model && !offer.supported.includes(adaptiveEffort))
    task.note(
      'effort',
      msg`${route.model} has no effort "${adaptiveEffort}". For adaptiveEffort it takes: ${offer.supported.join(', ')}.`,
    )
  if (!isDeepStrictEqual(effortState, before)) store.sessions.setEffortState(task.sessionId, effortState)
  if (effortState.isUsers && !before?.isUsers)
    task.note('effort', msg`The person chose ${effortState.resting}, which stays.`)
  else if (effortState.sent !== (before?.model === effortState.model ? before.sent : effortState.resting))
    task.note(
      'effort',
      effortState.sent === effortState.resting
        ? msg`Back to ${effortState.resting}.`
        : msg`Raised from ${effortState.resting} to ${effortState.sent}.`,
    )
  return effortState.sent === effort ? undefined : effortState.sent
}

/**
 * If the refused request had a raised effort, ends the raises and returns the effort to send it with again.
 * DeepSeek may refuse to start thinking after tool calls that have no reasoning to pass back.
 */
export function withdrawRaise(
  { store, task }: TurnScope,
  { model, effort }: Route,
  cause: string,
): string | undefined {
  const before = store.sessions.effortState(task.sessionId)
  if (before?.model !== model || before.isUsers || before.isRefused) return undefined
  const { resting } = before
  if (effort !== task.settings.adaptiveEffort || effort === resting) return undefined
  store.sessions.setEffortState(task.sessionId, {
    ...before,
    offered: effort,
    sent: resting,
    isRefused: true,
  })
  task.note(
    'effort',
    msg`The provider refused ${effort}, so the request is sent again at ${resting}, where the effort now stays: ${oneLine(cause, 300)}`,
  )
  return resting
}
