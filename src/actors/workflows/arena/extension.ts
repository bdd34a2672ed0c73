// Gives a finished match another round.
import type { ExtendMatchEvent } from '../../../machines/arena/match.ts'
import { msg } from '../../../machines/base/message.ts'
import type { Asker } from '../../../machines/lifecycle/ending.ts'
import { TroupeError } from '../../base/errors.ts'
import { oneLine } from '../../base/text.ts'
import { withBudgets } from '../../config/limits.ts'
import { objectiveSchema } from '../../config/value-types.ts'
import { requireUnpruned } from '../../store/runs.ts'
import { requireRepository } from '../../workspace/repository.ts'
import type { Extension } from '../contract.ts'
import { requireBudgetLeft, requireFinished, requireRightToExtend, requireUnchanged } from '../extending.ts'
import { Entries } from './entries.ts'
import { requireSameHidden } from './hidden-tests.ts'
import { changeOf, contestantNamed, isWithdrawn } from './results.ts'
import type { Match, MatchSpec } from './spec.ts'

/** Each round is kept, and a model could otherwise go on for as long as the budgets last. */
const mostRounds = 10

export function requireExtensible({ row, spec }: Match): Promise<void> {
  return requireUnchanged(msg`Run ${row.id} cannot be extended.`, async () => {
    requireRepository(spec.workspace.repository)
    await requireSameHidden(spec)
  })
}

/** Whether a person or a model withdrew it from an earlier round. */
export function wasWithdrawn(entries: Entries, id: string): boolean {
  return entries.withEarlier().some((round) => isWithdrawn(round.end(id)))
}

export function extend(
  match: Match,
  extension: Extension,
  by: Asker,
): { spec: MatchSpec; event: ExtendMatchEvent } {
  const { store, row, spec: before } = match
  const { id } = row
  const { attempts: _attempts, caps: _caps, text = '', from: name, ...budgets } = extension
  requireUnpruned(row)
  requireFinished(row)
  if (!objectiveSchema.safeParse(text).success)
    throw new TroupeError(
      msg`Run ${id} is a match, which is extended by a text no longer than a task.`,
      msg`Say what its contestants should do next, in quotes.`,
    )
  requireRightToExtend(row, by)
  const entries = new Entries(store, id, before)
  if (entries.round === mostRounds)
    throw new TroupeError(
      msg`Match ${id} has had ${mostRounds} rounds, which is the most.`,
      msg`Apply its result, and start a new run.`,
    )
  if (before.contestants.every((one) => wasWithdrawn(entries, one.id)))
    throw new TroupeError(msg`Every contestant of match ${id} was withdrawn.`, msg`Start a new run.`)
  const from = name === undefined ? null : contestantNamed(match, name)
  if (from !== null) changeOf(match, { name: from, includeSetAside: true })

  const ceiling = withBudgets(before.ceilings.run, budgets, [
    ...before.contestants,
    ...(before.judge ? [before.judge] : []),
  ])
  requireBudgetLeft(store, row, ceiling, (flag) => msg`A person can give a higher total, with ${flag}.`)

  const spent = Object.fromEntries(
    before.contestants.map((one) => [one.id, store.agentSessions.spentByActor(id, one.id)]),
  )
  const spec = {
    ...before,
    extensions: [
      ...before.extensions,
      { text: text.trim(), from, spent, guidance: store.guidance.of(id).length },
    ],
    ceilings: { ...before.ceilings, run: ceiling },
  }
  const reason = msg`It was extended by round ${entries.round + 1}: ${oneLine(text, 300)}`
  return { spec, event: { type: 'EXTEND', by, reason, ceiling } }
}
