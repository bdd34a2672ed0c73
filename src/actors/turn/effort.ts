import { isDeepStrictEqual } from 'node:util'
import { turnDial } from '../../machines/turn/dial.ts'
import type { Route } from '../ports.ts'
import type { TurnScope } from './scope.ts'

/** Even a turn that does not adapt puts back an effort that an earlier one raised. */
export async function effortFor(
  { store, task, ports }: TurnScope,
  route: Route,
  { adapts, isRaised }: { adapts: boolean; isRaised: boolean },
): Promise<string | undefined> {
  const before = store.sessions.dial(task.sessionId)
  if (!adapts && before?.sent === before?.resting) return undefined
  const effort = route.effort ?? (await ports.models.defaultEffort(route))
  if (effort === undefined) return undefined

  const offer = { model: route.model, effort, supported: await ports.models.efforts(route) }
  const dial = turnDial(before, offer, isRaised ? task.settings.adaptiveEffort : undefined)
  const { adaptiveEffort } = task.settings
  if (adapts && before?.model !== dial.model && !offer.supported.includes(adaptiveEffort))
    task.note(
      'effort',
      `${route.model} has no effort "${adaptiveEffort}". For adaptiveEffort it takes: ${offer.supported.join(', ')}.`,
    )
  if (!isDeepStrictEqual(dial, before)) store.sessions.setDial(task.sessionId, dial)
  if (dial.isUsers && !before?.isUsers) task.note('effort', `The person chose ${dial.resting}, which stays.`)
  else if (dial.sent !== (before?.model === dial.model ? before.sent : dial.resting))
    task.note(
      'effort',
      dial.sent === dial.resting
        ? `Back to ${dial.resting}.`
        : `Raised from ${dial.resting} to ${dial.sent}.`,
    )
  return dial.sent === effort ? undefined : dial.sent
}
