import type { StoredReport } from '../../actors/runs/catalog.ts'
import type { Installation } from '../../actors/runs/doctor/diagnose.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { ResearchDetails } from '../../actors/workflows/research/details.ts'
import type { Kind } from '../../actors/workflows/table.ts'

/** A verb has printed all that there is to say, and must exit with 1. */
export class ReportedFailure extends Error {}

/** Where a verb was typed: the CLI, or a session. */
export interface Terminal {
  name: string
  /** The session that the command was typed in. */
  here: { sessionId?: string; workspace?: string }
  open: () => Promise<Troupe> | Troupe
  /** Opens Troupe with the config of a profile that has this evaluator, where that may not be `open`'s. */
  openWith?: (evaluatorId: string) => Promise<Troupe>
  /** Returns what to tell the person. */
  resume: (troupe: Troupe, id: string) => Promise<string> | string
  /** Tries an evaluator on the working tree that the person is in. */
  check: (evaluatorId: string) => Promise<StoredReport<ResearchDetails>>
  /** What the doctor looks at. It must not need the database. */
  installation: () => Promise<Installation> | Installation
  /** Only a running dsh can start a run. Returns what to tell the person. */
  start?: (kind: Kind, request: object) => Promise<string>
  /** Only where a person can answer. */
  confirm?: (question: string) => Promise<boolean>
  print: (text: string) => void
  printPatch: (patch: Buffer) => void
  printError: (text: string) => void
}
