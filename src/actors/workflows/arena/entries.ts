// A match's records are never overwritten, so each round and each try is stored under a name of its own.
import * as z from 'zod'
import { scoreOf } from '../../../machines/arena/ranking.ts'
import { agentEndSchema, type AgentEnd } from '../../../machines/lifecycle/agent-end.ts'
import type { CheckRow, ContestantEnd, SubmissionRow } from '../../store/contestants.ts'
import type { EffectKey } from '../../store/effects.ts'
import type { Store } from '../../store/store.ts'
import { provisionalRound, type MatchSpec } from './spec.ts'

/** The commit that the checks run on, and the new files that it leaves out. */
export const scoredSchema = z.object({ commit: z.string(), unscored: z.array(z.string()) })
export type Scored = z.infer<typeof scoredSchema>

/** The records of one round of a match, by default its latest. An entry is the name of one try, such as `c1-try2`. */
export class Entries {
  readonly round: number
  /** The base's checks are stored like a contestant's, under this name. */
  readonly base: string
  /** The same for the base's first run with the hidden tests. */
  readonly baseWithHidden: string
  readonly #store: Store
  readonly #runId: string
  readonly #spec: MatchSpec

  constructor(store: Store, runId: string, spec: MatchSpec, round = spec.extensions.length + 1) {
    this.#store = store
    this.#runId = runId
    this.#spec = spec
    this.round = round
    this.base = this.of('base')
    this.baseWithHidden = `${this.base}-hidden`
  }

  /** This round's records, and then each earlier one's. */
  withEarlier(): Entries[] {
    return Array.from(
      { length: this.round },
      (_, back) => new Entries(this.#store, this.#runId, this.#spec, this.round - back),
    )
  }

  of(id: string, tryNumber = 1): string {
    return `${id}${this.round > 1 ? `-round${this.round}` : ''}${tryNumber > 1 ? `-try${tryNumber}` : ''}`
  }

  /** Those that left a submission. */
  tries(id: string): string[] {
    return Array.from({ length: this.#spec.maxRetries + 1 }, (_, index) => this.of(id, index + 1)).filter(
      (entry) => this.submission(entry) !== undefined,
    )
  }

  /** A further try replaces the one before only if its agent finished with a change, and it scores no worse. */
  standing(id: string): string {
    return this.tries(id).reduce(
      (best, entry) =>
        this.work(entry)?.problem === '' &&
        this.submission(entry)?.commit !== this.#spec.workspace.base &&
        (this.provisionalScore(entry) ?? -1) >= (this.provisionalScore(best) ?? 0)
          ? entry
          : best,
      this.of(id),
    )
  }

  /** What the contestant has to show. Until it submits in this round, that is its work of an earlier one. */
  result(id: string): SubmissionRow | undefined {
    return this.submission(this.standing(id)) ?? this.earlierResult(id)
  }

  /** Work that a cancel cut off is passed over. */
  earlierResult(id: string): SubmissionRow | undefined {
    return this.withEarlier()
      .slice(1)
      .filter((entries) => (entries.end(id)?.status ?? 'cancelled') !== 'cancelled')
      .map((entries) => entries.submission(entries.standing(id)))
      .find(Boolean)
  }

  /** What the contestant began this round with. Undefined for the base. */
  start(id: string): SubmissionRow | undefined {
    return this.earlierResult(this.#spec.extensions[this.round - 2]?.from ?? id)
  }

  /** It has left its files as an earlier round had them, and a rival that finished has not. */
  isLeftBehind(id: string): boolean {
    const isUnchanged = (one: string): boolean =>
      this.result(one)?.wholeCommit === this.start(one)?.wholeCommit
    return (
      this.round > 1 &&
      isUnchanged(id) &&
      this.#spec.contestants.some(
        (rival) => this.end(rival.id)?.status === 'finished' && !isUnchanged(rival.id),
      )
    )
  }

  end(id: string): ContestantEnd | undefined {
    return this.#store.contestants.end(this.#runId, this.of(id))
  }

  /** False if the contestant had already ended. */
  addEnd(id: string, end: ContestantEnd): boolean {
    return this.#store.contestants.addEnd(this.#runId, this.of(id), end)
  }

  submission(entry: string): SubmissionRow | undefined {
    return this.#store.contestants.submission(this.#runId, entry)
  }

  work(entry: string): AgentEnd | undefined {
    return this.#store.effects.recall(this.key(entry, 'edit'), agentEndSchema)?.result
  }

  /** Whether its agent has been given its task. */
  hasBegun(id: string, tryNumber = 1): boolean {
    return this.round === 1 && tryNumber === 1
      ? this.#store.agentSessions.latest(this.#runId, id) !== undefined
      : this.#store.effects.recall(this.key(this.of(id, tryNumber), 'begun'), z.boolean()) !== undefined
  }

  markBegun(id: string, tryNumber: number): void {
    if (!this.hasBegun(id, tryNumber))
      this.#store.effects.record(this.key(this.of(id, tryNumber), 'begun'), z.boolean(), true)
  }

  scored(entry: string): Scored | undefined {
    return this.#store.effects.recall(this.key(entry, 'scored'), scoredSchema)?.result
  }

  /** With no round, those of every round of checks. */
  checks(entry: string, round?: number): CheckRow[] {
    return this.#store.contestants
      .checks(this.#runId, entry)
      .filter((row) => (round ?? row.round) === row.round)
  }

  /** Null unless there are visible checks, and all have run. */
  provisionalScore(entry: string): number | null {
    const rows = this.checks(entry, provisionalRound)
    const { checks } = this.#spec
    return rows.length === 0 || rows.length < checks.filter(({ isHidden }) => !isHidden).length
      ? null
      : scoreOf(
          rows.map(({ position, failure }) => ({
            weight: checks[position]?.weight ?? 0,
            passed: failure === null,
          })),
        )
  }

  key(entry: string, step: string): EffectKey {
    return { runId: this.#runId, actor: entry, step }
  }
}
