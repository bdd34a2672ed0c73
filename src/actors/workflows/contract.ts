import type { AnyEventObject, AnyStateMachine } from 'xstate'
import type * as z from 'zod'
import type { Message } from '../../machines/base/message.ts'
import type { Asker } from '../../machines/lifecycle/ending.ts'
import type { CommitRange } from '../base/changes.ts'
import type { DataFolder } from '../base/data-folder.ts'
import type { Caller, Models } from '../base/ports.ts'
import type { Caps } from '../config/evaluator.ts'
import type { Budgets, LimitSettings } from '../config/limits.ts'
import type { RepositoryConfig } from '../config/repository-config.ts'
import type { Settings } from '../config/settings.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import type { Runnable } from '../runtime/runnable.ts'
import type { RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import type { OwnEvaluator } from '../work/measuring/spec.ts'
import type { Step } from '../workspace/branch.ts'
import type { Repository } from '../workspace/repository.ts'

export interface PlanningContext {
  caller: Caller
  models: Models
  folder: DataFolder
  store: Store
  /** The config, with what the repository's own setup adds. */
  settings: Settings
  ownEvaluator?: OwnEvaluator
}

export interface CheckingContext extends PlanningContext {
  /** Undefined if the request names none that can be used. */
  repository: Repository | undefined
}

/** By the argument's path. A check refuses by throwing, and warns by returning a message. */
export type ArgumentChecks = Record<string, () => Promise<Message | void> | Message | void>

/** A run as the database has it. It may be live in any process, or in none. */
export interface StoredRun<Spec extends RunSpec = RunSpec> {
  store: Store
  row: RunRow
  spec: Spec
}

/** Which change a person means. With no name, the run's result. */
export interface Choice {
  /** An attempt's number, or a contestant. */
  name?: string
  includeSetAside?: boolean
}

/** A commit that `apply` can take, with the attempt's number or the contestant. */
export interface NamedResult {
  name: string
  commit: string
}

/** The budgets are new totals for the whole run. Only a person may give them. */
export interface Extension extends Budgets {
  /** For research. */
  attempts?: number
  caps?: Caps
  /** For a match: what its contestants do next, and whose result they all start from. */
  text?: string
  from?: string
}

export interface Keeping {
  /** The attempts that are no longer kept. */
  dropped: number[]
  /** Reopens a finished run, for it to verify its new best. */
  event?: AnyEventObject
}

/** A request that named an earlier run, with what it takes from that run. */
export interface Borrowed<Request, Spec = RunSpec> {
  request: Request
  evaluator: OwnEvaluator
  environment: Record<string, string> | null
  /** Adds what else the new run takes from the other. */
  amend(spec: Spec): Spec
}

/** One kind of run: how a request becomes a run, how it runs, and what people can do with it afterwards. */
export interface Workflow<
  Request = unknown,
  Spec extends RunSpec = RunSpec,
  Details = unknown,
> extends Runnable<Spec> {
  /** Completes "Run r-1 is …". */
  noun: Message
  requestSchema: z.ZodObject & z.ZodType<Request>
  /** The charts that `chart` spawns. */
  childCharts: AnyStateMachine[]
  /** The section of the config that holds this kind's limits. */
  limitsIn(settings: Settings): LimitSettings
  /** Undefined if the request names no earlier run. */
  borrow?(request: Request, store: Store): Borrowed<Request, Spec> | undefined
  /** Refuses all that can be refused before anything is spent, and fixes what the run will use. */
  plan(request: Request, context: PlanningContext): Promise<Spec>
  /** The quick ones among `plan`'s refusals, for a form that is being filled in. `request` has the valid arguments. */
  argumentChecks(request: Partial<Request>, context: CheckingContext): ArgumentChecks
  /** Whether the request would use this kind's own keys of troupe.yml. */
  usesConfig?(request: Partial<Request>, config: RepositoryConfig): boolean
  /** For the person who is asked to approve the run's evaluator, which takes `evaluationMs` each time. */
  likelyCost?(spec: Spec, evaluationMs: number): Message
  /** May refuse the run by throwing. It is called in the transaction that adds the run. */
  admit?(store: Store, spec: Spec, settings: Settings): void

  /** This kind's fields of `show --json`. Scripts rely on them. */
  details(run: StoredRun<Spec>): Details
  /** For a kind whose objective Troupe words itself. */
  objective?(spec: Spec): Message
  /** Warnings that arose after the start. They are shown with the spec's notes. */
  notes?(run: StoredRun<Spec>): Message[]
  /** What `diff` shows. */
  change(run: StoredRun<Spec>, choice: Choice): CommitRange
  /** The commit that `apply` puts in the working tree. */
  result(run: StoredRun<Spec>, choice: Choice): string
  /** The paths whose changes that result lacks, since they were set aside. */
  setAside?(run: StoredRun<Spec>, choice: Choice): string[]
  /** That result as the commits of a branch, oldest first. */
  commits(run: StoredRun<Spec>, choice: Choice): Step[]
  /** Every commit that is or was such a result, best first. */
  results(run: StoredRun<Spec>): NamedResult[]
  /** What a discard would lose, and retention therefore spares. `applied` is the commit that is applied now. */
  unappliedResult(run: StoredRun<Spec>, applied: string | undefined): NamedResult | undefined
  /** Removes what the run made besides its refs, logs and records. Returns lines for the person. */
  discard?(run: StoredRun<Spec>): Promise<string[]>

  /** Throws if the finished run could not go on in today's surroundings. */
  requireExtensible?(run: StoredRun<Spec>, settings: Settings): Promise<void>
  /** Returns the finished run's new spec, and the event that reopens its chart. */
  extend?(
    run: StoredRun<Spec>,
    extension: Extension,
    by: Asker,
    settings: Settings,
  ): { spec: Spec; event: AnyEventObject }
  requireKeepable?(run: StoredRun<Spec>, name: string, settings: Settings): Promise<void>
  /** Makes an attempt the run's result, on a person's word. It is called in a transaction. */
  keep?(run: StoredRun<Spec>, name: string): Keeping
  /** Passes a person's advice on to the run's agents. */
  guide?(run: StoredRun<Spec>, text: string): void
  /** Cancels one contestant, and returns its id. */
  withdraw?(run: StoredRun<Spec>, name: string): string
}
