import { matchContextSchema, matchVersion, newMatchContext } from '../../../machines/arena/match.ts'
import { isFinal } from '../../../machines/lifecycle/ending.ts'
import type { CommitRange } from '../../base/changes.ts'
import { TroupeError } from '../../base/errors.ts'
import type { RunRow } from '../../store/runs.ts'
import type { Store } from '../../store/store.ts'
import type { Choice, RunKind } from '../contract.ts'
import { provideMatch } from './match-effects.ts'
import { arenaDetails, type ArenaDetails } from './scoreboard.ts'
import { readMatchSpec } from './spec.ts'

export const arenaKind: RunKind<ArenaDetails> = {
  kind: 'arena',
  version: matchVersion,
  contextSchema: matchContextSchema,
  newContext(json) {
    const { maxConcurrent, ceilings } = readMatchSpec(json)
    return newMatchContext(maxConcurrent, ceilings.run)
  },
  provide: (run, json) => provideMatch(run, readMatchSpec(json)),
  details: arenaDetails,
  change,
  result: (store, row, choice) => change(store, row, choice).to,
  discard: () => Promise.resolve([]),
}

export function withdrawContestant(store: Store, row: RunRow, name: string): string {
  if (row.kind !== 'arena')
    throw new TroupeError(`Run ${row.id} has no contestants.`, `Leave out "${name}" to cancel the run.`)
  const id = contestantNamed(row, name)
  store.db.transaction(() => {
    if (
      isFinal(row.status) ||
      !store.contestants.addEnd(row.id, id, {
        status: 'cancelled',
        problem: 'It was cancelled.',
        message: '',
      })
    ) {
      throw new TroupeError(`${id} has already ended.`, 'Show the match to see its result.')
    }
    store.events.add(row.id, `${id} was cancelled.`)
  })
  return id
}

function change(store: Store, row: RunRow, { name, includeSetAside }: Choice): CommitRange {
  const id = name === undefined ? winnerOf(store, row) : contestantNamed(row, name)
  const { base } = readMatchSpec(row.spec).workspace
  const submission = store.contestants.submission(row.id, id)
  if (submission === undefined)
    throw new TroupeError(`${id} has left no work.`, 'Show the match to see where it stands.')
  const to = includeSetAside ? submission.wholeCommit : submission.commit
  if (to !== base) return { from: base, to }
  throw submission.wholeCommit === base
    ? new TroupeError(`${id} changed nothing.`, 'Name another contestant.')
    : new TroupeError(`All that ${id} changed was set aside.`, 'Add --include-set-aside to get it anyway.')
}

function winnerOf(store: Store, row: RunRow): string {
  const { winner, verdict } = arenaDetails(store, row)
  if (winner !== null) return winner
  throw new TroupeError(
    verdict ?? `Match ${row.id} is ${row.status}, and has no winner.`,
    `Name a contestant: ${roster(row)}.`,
  )
}

/** By its id, or by its model if no other contestant has that. */
function contestantNamed(row: RunRow, name: string): string {
  const { contestants } = readMatchSpec(row.spec)
  const [only, another] = contestants.filter(
    ({ id, route }) => id === name.toLowerCase() || route.model === name,
  )
  if (only !== undefined && another === undefined) return only.id
  throw new TroupeError(
    `Match ${row.id} has ${only ? 'more than one' : 'no'} contestant "${name}".`,
    `Name one by its id: ${roster(row)}.`,
  )
}

function roster({ spec }: RunRow): string {
  return readMatchSpec(spec)
    .contestants.map(({ id, route }) => `${id} (${route.model})`)
    .join(', ')
}
