import { instructionKey, piecesOf } from '../../machines/selection/select.ts'
import type { Step } from '../../machines/session/step.ts'
import type { Exchange } from '../../machines/turn/cut.ts'
import type { Store } from '../store/store.ts'

/**
 * How much of the archive selection considers: about a million tokens. Older steps can still be recalled, but
 * including them would make selection ever slower.
 */
const selectableChars = 4_000_000

/**
 * Archives the new steps, and returns the original steps that this compaction and the earlier ones replace.
 */
export function archiveSteps(store: Store, sessionId: string, old: Exchange[]): Step[] {
  store.db.transaction(() => {
    let id = store.archive.lastId(sessionId)
    for (const { key, step } of unarchived(store, sessionId, old)) {
      const numbered = { ...step, id: ++id }
      store.archive.add(sessionId, key, numbered, piecesOf(numbered))
    }
  })
  return store.archive.steps(sessionId, selectableChars)
}

/** The user's archived messages, then the user's messages and the agent's replies in these exchanges. */
export function messagesOf(store: Store, sessionId: string, exchanges: Exchange[]): Step[] {
  const fresh = unarchived(store, sessionId, exchanges).map(({ step }) => step)
  return [...store.archive.steps(sessionId, 0), ...fresh].filter(
    ({ kind }) => kind === 'user' || kind === 'reply',
  )
}

/** What the host's own summaries among these exchanges replaced, oldest first. */
export function behindSummaries(exchanges: Exchange[]): Exchange[] {
  return exchanges.flatMap(({ summarized = [] }) => [...behindSummaries(summarized), ...summarized])
}

/**
 * The host's own summary opens the context and is never replaced, so the instructions behind it are archived
 * apart. One from before a checkpoint is left out if `archived` has its successor, which it would outrank.
 */
export function summarizedIn(
  head: Exchange[],
  archived: Step[],
  isInstruction: (step: Step) => boolean,
): Exchange[] {
  const behind = behindSummaries(head)
  const checkpointAt = behind.findLastIndex(({ from }) => from === 'checkpoint')
  const archivedKeys = new Set(
    archived.flatMap((step) => (step.kind === 'instruction' ? instructionKey(step) : [])),
  )
  const isReplaced = (step: Step): boolean =>
    step.kind === 'instruction' && archivedKeys.has(instructionKey(step))
  return behind.map((exchange, at) => ({
    ...exchange,
    steps: exchange.steps.filter(
      ({ step }) => isInstruction(step) && !(at < checkpointAt && isReplaced(step)),
    ),
  }))
}

export function checkpointKeyIn(exchanges: Exchange[]): string | undefined {
  return exchanges.findLast(({ from }) => from === 'checkpoint')?.steps[0]?.key
}

export function stepsOf(exchanges: Exchange[], firstId = 1): Step[] {
  return exchanges.flatMap(({ steps }) => steps).map(({ step }, index) => ({ ...step, id: firstId + index }))
}

/**
 * A checkpoint is skipped, since its steps are already archived. If that archive was deleted, the checkpoint
 * itself is archived.
 */
function unarchived({ archive }: Store, sessionId: string, old: Exchange[]): Exchange['steps'] {
  const hasOriginals = archive.lastId(sessionId) > 0
  const fresh = old
    .filter(({ from }) => from !== 'checkpoint' || !hasOriginals)
    .flatMap(({ steps }) => steps)
    .filter(({ key }) => !archive.has(sessionId, key))
  return [...new Map(fresh.map((keyed) => [keyed.key, keyed])).values()]
}
