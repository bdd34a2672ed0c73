// What a person does with one contestant.
import { english, msg, noMessage, type Message } from '../../../machines/base/message.ts'
import { isFinal, statusWords } from '../../../machines/lifecycle/ending.ts'
import type { CommitRange } from '../../base/changes.ts'
import { TroupeError } from '../../base/errors.ts'
import { oneLine } from '../../base/text.ts'
import type { ContestantEnd } from '../../store/contestants.ts'
import type { Step } from '../../workspace/branch.ts'
import type { Choice, NamedResult } from '../contract.ts'
import { Entries } from './entries.ts'
import { arenaDetails, decidedMatch } from './scoreboard.ts'
import { taskOf, type Match, type MatchSpec } from './spec.ts'

export const withdrawn: ContestantEnd = { status: 'cancelled', problem: msg`It was cancelled.`, message: '' }

export function isWithdrawn(end: { problem: Message | null } | undefined): boolean {
  return english(end?.problem ?? noMessage) === english(withdrawn.problem)
}

const entriesOf = (match: Match): Entries => new Entries(match.store, match.row.id, decidedMatch(match).spec)

export function withdrawContestant(run: Match, name: string): string {
  const { store, row } = run
  const id = contestantNamed(run, name)
  store.db.transaction(() => {
    if (isFinal(row.status) || !entriesOf(run).addEnd(id, withdrawn)) {
      throw new TroupeError(msg`${id} has already ended.`, msg`Show the match to see its result.`)
    }
    store.events.add(row.id, msg`${id} was cancelled.`)
  })
  return id
}

export function changeOf(run: Match, { name, includeSetAside }: Choice): CommitRange {
  const id = chosenBy(run, name)
  const { base } = run.spec.workspace
  const submission = entriesOf(run).result(id)
  if (submission === undefined)
    throw new TroupeError(msg`${id} has left no work.`, msg`Show the match to see where it stands.`)
  const to = includeSetAside ? submission.wholeCommit : submission.commit
  if (to !== base) return { from: base, to }
  throw submission.wholeCommit === base
    ? new TroupeError(msg`${id} changed nothing.`, msg`Name another contestant.`)
    : new TroupeError(
        msg`All that ${id} changed was set aside.`,
        msg`Add --include-set-aside to get it anyway.`,
      )
}

export function setAsideFrom(run: Match, { name, includeSetAside }: Choice): string[] {
  return includeSetAside ? [] : (entriesOf(run).result(chosenBy(run, name))?.setAside ?? [])
}

export function commitsOf(run: Match, choice: Choice): Step[] {
  const { from, to } = changeOf(run, choice)
  const objective = taskOf(decidedMatch(run).spec)
  const subject = oneLine(objective.split('\n')[0] ?? '', 72)
  const message = subject === objective ? subject : `${subject}\n\n${objective}`
  return [{ parent: from, commit: to, message, at: run.row.createdAt }]
}

/** Those of earlier rounds come last. */
export function resultsOf(run: Match): NamedResult[] {
  const names = arenaDetails(run).contestants.map(({ id }) => id)
  const all = entriesOf(run)
    .withEarlier()
    .flatMap((entries) =>
      names.flatMap((name) =>
        [entries.standing(name), ...entries.tries(name)]
          .flatMap((entry) => entries.submission(entry) ?? [])
          .flatMap(({ commit, wholeCommit }) => [
            { name, commit },
            { name, commit: wholeCommit },
          ]),
      ),
    )
  return all.filter(
    ({ commit }, index) =>
      commit !== run.spec.workspace.base && all.findIndex((one) => one.commit === commit) === index,
  )
}

/** A person who applies any contestant settles the match. A loser's change that is there by chance does not. */
export function unappliedResult(run: Match, applied: string | undefined): NamedResult | undefined {
  const results = resultsOf(run)
  const chosen = run.store.applies.get(run.row.id)?.result
  const isLatest = ({ name, commit }: NamedResult): boolean => {
    const latest = entriesOf(run).result(name)
    return commit === latest?.commit || commit === latest?.wholeCommit
  }
  const isSettled = results
    .filter(isLatest)
    .some(({ name, commit }) => commit === applied && (commit === chosen || name === results[0]?.name))
  return isSettled ? undefined : results[0]
}

function chosenBy(run: Match, name: string | undefined): string {
  if (name !== undefined) return contestantNamed(run, name)
  const { row, spec } = run
  const { winner, verdict } = arenaDetails(run)
  if (winner !== null) return winner
  throw new TroupeError(
    verdict ?? msg`Match ${row.id} is ${statusWords[row.status]}, and has no winner.`,
    msg`Name a contestant: ${listContestants(spec)}.`,
  )
}

/** By its id, or by its model if no other contestant has that. */
export function contestantNamed({ row, spec }: Match, name: string): string {
  const [only, another] = spec.contestants.filter(
    ({ id, route }) => id === name.toLowerCase() || route.model === name,
  )
  if (only !== undefined && another === undefined) return only.id
  throw new TroupeError(
    only
      ? msg`Match ${row.id} has more than one contestant "${name}".`
      : msg`Match ${row.id} has no contestant "${name}".`,
    msg`Name one by its id: ${listContestants(spec)}.`,
  )
}

function listContestants(spec: MatchSpec): string {
  return spec.contestants.map(({ id, route }) => `${id} (${route.model})`).join(', ')
}
