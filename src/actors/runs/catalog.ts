import { join } from 'node:path'
import { inEnglish, msg, verbatim, type InEnglish, type Message } from '../../machines/base/message.ts'
import {
  isFinal,
  isResting,
  type Limit,
  type Requester,
  type Status,
} from '../../machines/lifecycle/ending.ts'
import type { Wait } from '../../machines/lifecycle/waiting.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { TroupeError } from '../base/errors.ts'
import { readSpec } from '../runtime/run-spec.ts'
import type { Supervisor } from '../runtime/supervisor.ts'
import type { AgentSpend } from '../store/agent-sessions.ts'
import type { RunEvent } from '../store/events.ts'
import type { RunFilter, RunHeadline, RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import type { NamedResult, StoredRun } from '../workflows/contract.ts'
import { loadWorkflow, type AnyWorkflow, type Details, type Kind } from '../workflows/table.ts'
import { AppliedResults, type AppliedResult } from './applied.ts'
import { liveSteps, type LiveStep } from './steps.ts'

/** An entry of `troupe runs --json`. Scripts rely on these fields. */
export type RunSummary = InEnglish<CodedSummary>

export interface CodedSummary {
  id: string
  kind: Kind
  status: Status
  objective: Message
  repository: string
  /** What a live run is doing now. */
  activity: string | null
  /** What a live run is waiting for, if the world has failed it for a while. */
  waits: Wait[]
  /** Its status says that it is live, but its host has died. */
  interrupted: boolean
  resumeQueued: boolean
  stoppedBy: Requester | null
  /** The budget or the goal that ended it. */
  limit: Limit | null
  reason: Message | null
  remedy: Message | null
  createdAt: string
  updatedAt: string
}

/** All that the database knows of a run. */
export type StoredReport<Own = Details> = InEnglish<CodedReport<Own>>

export type CodedReport<Own = Details> = CodedSummary &
  Own & {
    base: string
    notes: Message[]
    spend: AgentSpend
    logs: string
  }

/** Which of a run's results the repository holds now. */
export interface Application {
  /** `yes` only if no better result waits. */
  applied: 'no' | 'yes' | 'interrupted'
  appliedResult: AppliedResult | null
  /** What a discard would lose. */
  unappliedResult: NamedResult | null
}

/** `troupe show --json`. */
export type RunReport<Own = Details> = StoredReport<Own> & Application & { steps: LiveStep[] }

export interface CatalogOptions {
  store: Store
  folder: DataFolder
  supervisor: Supervisor
}

/** Reads runs, whichever process owns them. */
export class Catalog {
  readonly #options: CatalogOptions
  readonly #applied: AppliedResults

  constructor(options: CatalogOptions) {
    this.#options = options
    this.#applied = new AppliedResults(options.folder)
  }

  /** Newest first. */
  list(limit?: number, filter?: RunFilter): RunSummary[] {
    return this.#options.store.runs.newestFirst(limit, filter).map((row) => inEnglish(this.#summarize(row)))
  }

  summary(id: string): RunSummary {
    return inEnglish(this.codedSummary(id))
  }

  codedSummary(id: string): CodedSummary {
    return this.#summarize(this.#options.store.runs.headline(id) ?? this.#refuse(id))
  }

  async report(id: string): Promise<RunReport> {
    const report = await this.codedReport(id)
    return {
      ...inEnglish(report),
      ...(await this.application(id)),
      steps: liveSteps(this.#options.store, report),
    }
  }

  async application(id: string): Promise<Application> {
    const workflow = await this.workflowOf(id)
    const run = this.read(id, workflow)
    const appliedResult = await this.#applied.of(run, workflow)
    const isInterrupted = run.store.applies.get(id)?.state === 'writing'
    const waiting = run.row.pruned === null ? workflow.unappliedResult(run, appliedResult?.commit) : undefined
    return {
      applied: isInterrupted ? 'interrupted' : appliedResult !== null && waiting === undefined ? 'yes' : 'no',
      appliedResult,
      unappliedResult: waiting ?? null,
    }
  }

  /** Runs no git. */
  async storedReport(id: string): Promise<StoredReport> {
    return inEnglish(await this.codedReport(id))
  }

  async codedReport(id: string): Promise<CodedReport> {
    const { store, folder } = this.#options
    const workflow = await this.workflowOf(id)
    const run = this.read(id, workflow)
    const { workspace, notes } = run.spec
    const summary = this.codedSummary(id)
    return {
      ...summary,
      objective: workflow.objective?.(run.spec) ?? summary.objective,
      ...workflow.details(run),
      base: workspace.base,
      notes: [...notes, ...(workflow.notes?.(run) ?? [])],
      spend: { ...store.agentSessions.spentByRun(id), ms: run.row.activeMs },
      logs: join(folder.logs, id),
    }
  }

  events(id: string, after = 0): InEnglish<RunEvent>[] {
    return inEnglish(this.#options.store.events.after(id, after))
  }

  logFolder(id: string): string {
    return join(this.#options.folder.logs, this.row(id).id)
  }

  row(id: string): RunRow {
    return this.#options.store.runs.get(id) ?? this.#refuse(id)
  }

  async workflowOf(id: string): Promise<AnyWorkflow> {
    return loadWorkflow(this.row(id).kind)
  }

  /** It is synchronous, so that a transaction can read a run and act on what it finds. */
  read(id: string, workflow: AnyWorkflow): StoredRun {
    const row = this.row(id)
    return { store: this.#options.store, row, spec: readSpec(workflow.specSchema, row.spec) }
  }

  #refuse(id: string): never {
    throw new TroupeError(
      msg`There is no run "${id}" in ${this.#options.folder.database}.`,
      msg`List the runs to see their ids.`,
    )
  }

  #summarize({
    id,
    kind,
    status,
    objective,
    repository,
    ending,
    activity,
    waits: storedWaits,
    request,
    createdAt,
    updatedAt,
  }: RunHeadline): CodedSummary {
    const { supervisor } = this.#options
    const isLive = !isResting(status)
    const interrupted = isLive && !supervisor.hasOwner(id)
    const waits = isLive && !interrupted ? (supervisor.waitsOf(id) ?? storedWaits) : []
    return {
      id,
      kind: kind as Kind,
      status,
      objective: verbatim(objective),
      repository,
      activity: isLive && activity !== '' ? withWaits(activity, waits) : null,
      waits,
      interrupted,
      resumeQueued: request?.type === 'RESUME' && !isFinal(status),
      stoppedBy: ending?.by ?? null,
      limit: ending?.limit ?? null,
      reason: ending?.reason ?? null,
      remedy: ending?.remedy ?? null,
      createdAt: new Date(createdAt).toISOString(),
      updatedAt: new Date(updatedAt).toISOString(),
    }
  }
}

/** An activity is the run's step, or each of its actors with theirs. */
function withWaits(activity: string, waits: Wait[]): string {
  const stateOf = (actor: string): string | undefined => waits.find((wait) => wait.actor === actor)?.state
  return (
    stateOf('run') ??
    activity.replaceAll(
      /([\w-]+): (\w+)/g,
      (_, actor: string, step: string) => `${actor}: ${stateOf(actor) ?? step}`,
    )
  )
}
