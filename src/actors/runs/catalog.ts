import { join } from 'node:path'
import { present } from '../../machines/base/present.ts'
import {
  isFinal,
  isResting,
  type Limit,
  type Requester,
  type Status,
} from '../../machines/lifecycle/ending.ts'
import type { DataFolder } from '../base/data-folder.ts'
import { TroupeError } from '../base/errors.ts'
import { readRunSpec } from '../runtime/run-spec.ts'
import type { Supervisor } from '../runtime/supervisor.ts'
import type { AgentSpend } from '../store/agent-sessions.ts'
import type { RunEvent } from '../store/events.ts'
import type { RunHeadline, RunRow } from '../store/runs.ts'
import type { Store } from '../store/store.ts'
import type { ArenaDetails } from '../workflows/arena/scoreboard.ts'
import type { RunKind } from '../workflows/contract.ts'
import type { ResearchDetails } from '../workflows/research/details.ts'

/** An entry of `troupe runs --json`. Scripts rely on these fields. */
export interface RunSummary {
  id: string
  kind: Details['kind']
  status: Status
  objective: string
  repository: string
  /** What a live run is doing now. */
  activity: string | null
  /** Its status says that it is live, but its host has died. */
  interrupted: boolean
  resumeQueued: boolean
  stoppedBy: Requester | null
  /** The budget or the goal that ended it. */
  limit: Limit | null
  reason: string | null
  remedy: string | null
  createdAt: string
  updatedAt: string
}

export type Details = ResearchDetails | ArenaDetails

/** `troupe show --json`. */
export type RunReport = RunSummary &
  Details & {
    base: string
    notes: string[]
    spend: AgentSpend
    applied: 'no' | 'yes' | 'interrupted'
    logs: string
  }

export interface CatalogOptions {
  store: Store
  folder: DataFolder
  supervisor: Supervisor
  kinds: RunKind<Details>[]
}

/** Reads runs, whichever process owns them. */
export class Catalog {
  readonly #options: CatalogOptions

  constructor(options: CatalogOptions) {
    this.#options = options
  }

  /** Newest first. */
  list(limit?: number): RunSummary[] {
    return this.#options.store.runs.newestFirst(limit).map((row) => this.#summarize(row))
  }

  summary(id: string): RunSummary {
    return this.#summarize(this.#options.store.runs.headline(id) ?? this.#refuse(id))
  }

  report(id: string): RunReport {
    const { store, folder } = this.#options
    const row = this.row(id)
    const { workspace, notes } = readRunSpec(row.spec)
    const applied = ({ writing: 'interrupted', applied: 'yes', undone: 'no' } as const)[
      store.applies.get(id)?.state ?? 'undone'
    ]
    return {
      ...this.summary(id),
      ...this.kindOf(row).details(store, row),
      base: workspace.base,
      notes,
      spend: { ...store.agentSessions.spentByRun(id), ms: row.activeMs },
      applied,
      logs: join(folder.logs, id),
    }
  }

  events(id: string, after = 0): RunEvent[] {
    return this.#options.store.events.after(id, after)
  }

  row(id: string): RunRow {
    return this.#options.store.runs.get(id) ?? this.#refuse(id)
  }

  kindOf({ kind }: RunRow): RunKind<Details> {
    return present(this.#options.kinds.find((candidate) => candidate.kind === kind))
  }

  #refuse(id: string): never {
    throw new TroupeError(
      `There is no run "${id}" in ${this.#options.folder.database}.`,
      'List the runs to see their ids.',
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
    request,
    createdAt,
    updatedAt,
  }: RunHeadline): RunSummary {
    const isLive = !isResting(status)
    return {
      id,
      kind: kind as Details['kind'],
      status,
      objective,
      repository,
      activity: isLive && activity !== '' ? activity : null,
      interrupted: isLive && !this.#options.supervisor.hasOwner(id),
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
