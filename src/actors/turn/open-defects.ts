// The defects that reviews have found and nobody has dealt with. They are the session's, and outlast their task.
import { isDeepStrictEqual } from 'node:util'
import type { Finding } from '../../machines/turn/review.ts'
import type { Conversation } from '../base/ports.ts'
import type { Defects } from '../store/sessions.ts'
import type { Store } from '../store/store.ts'
import { defectsNote } from './briefs.ts'
import type { Change } from './changes.ts'
import { pathFrom } from './paths.ts'
import type { TurnScope } from './scope.ts'

/** Defects that nobody has turned to in this many tasks were meant to be left. */
const mostTasks = 10
/** Each is read again whenever the executor answers. */
const mostFiles = 100

/** A verdict replaces the defects of every earlier change that its own change covers. */
export async function recordVerdict(
  scope: TurnScope,
  change: Change,
  found: { report: string; findings: Finding[] } | undefined,
): Promise<void> {
  const reviewed = change.files.map(({ path }) => path)
  const covered = new Set(reviewed)
  const added = found && {
    report: found.report,
    reviewed,
    files: await filesAtFault(scope, found.findings, reviewed),
    isTold: false,
    age: 0,
  }
  await closeChanged(scope)
  update(scope.store, scope.task.sessionId, (open) => [
    ...open.filter((defects) => !defects.reviewed.every((path) => covered.has(path))),
    ...(added ? [added] : []),
  ])
}

/**
 * Closes the defects of which a file has changed, and returns their reports. Not for the middle of a turn, when
 * the executor may be half way through the list.
 */
export async function closeChanged({ store, task, changes }: TurnScope): Promise<string[]> {
  const closed: string[] = []
  for (const { report, files } of store.sessions.defects(task.sessionId)) {
    const now = await Promise.all(files.map(({ path }) => changes.digestOf(path)))
    if (files.some(({ digest }, at) => digest !== now[at])) closed.push(report)
  }
  update(store, task.sessionId, (open) => open.filter(({ report }) => !closed.includes(report)))
  return closed
}

export function tellUntold({ sessions }: Store, sessionId: string, conversation: Conversation): void {
  for (const { report, isTold } of sessions.defects(sessionId))
    if (!isTold) conversation.tell(defectsNote(report))
}

export function markTold(store: Store, sessionId: string): void {
  update(store, sessionId, (open) => open.map((defects) => ({ ...defects, isTold: true })))
}

export function ageByOneTask(store: Store, sessionId: string): void {
  update(store, sessionId, (open) =>
    open.map((defects) => ({ ...defects, age: defects.age + 1 })).filter(({ age }) => age < mostTasks),
  )
}

/** Those that the findings name. If a name fits no file, or the review was in prose, all that changed too. */
async function filesAtFault(
  { task, changes }: TurnScope,
  findings: Finding[],
  reviewed: string[],
): Promise<Defects['files']> {
  const read = (paths: string[]): Promise<Defects['files']> =>
    Promise.all(
      [...new Set(paths)]
        .slice(0, mostFiles)
        .map(async (path) => ({ path, digest: await changes.digestOf(path) })),
    )
  const paths = findings
    .filter(({ severity }) => severity !== 'minor')
    .map(({ file }) => pathFrom(task.workspace, file))
  const named = await read(paths)
  const areKnown =
    named.length > 0 && named.every(({ path, digest }) => digest !== '' || reviewed.includes(path))
  return areKnown ? named : read([...paths, ...reviewed])
}

function update({ sessions }: Store, sessionId: string, change: (open: Defects[]) => Defects[]): void {
  const before = sessions.defects(sessionId)
  const after = change(before)
  if (!isDeepStrictEqual(after, before)) sessions.setDefects(sessionId, after)
}
