import type { Installation } from '../../actors/runs/doctor/diagnose.ts'
import type { TrialReport } from '../../actors/runs/trials.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { Kind } from '../../actors/workflows/table.ts'
import type { InEnglish } from '../../machines/base/message.ts'
import type { AskedReview } from '../../machines/turn/review.ts'
import type { EvaluatorOptions } from './evaluator-options.ts'

/** A verb has printed all that there is to say, and must not exit with 0. */
export class ReportedFailure extends Error {
  readonly exitCode: number

  constructor(exitCode = 1) {
    super()
    this.exitCode = exitCode
  }
}

export interface StartOptions extends EvaluatorOptions {
  json?: true
  repository?: string
  sandbox?: true
}

/** What only the CLI can do, because it stays for as long as a run takes, and no agent can type in it. */
export interface Shell {
  cwd: string
  /** Asks whenever someone is at the keyboard, even if the output goes to a pipe. */
  confirm?: (question: string) => Promise<boolean>
  /** Follows a run until it rests. With `resumes`, it first has a dsh carry the run on. */
  wait: (id: string, options: { json?: true; resumes: boolean }) => Promise<void>
}

/** Where a verb was typed: the CLI, or a session. */
export interface Terminal {
  name: string
  /** The session that the command was typed in. */
  here: { sessionId?: string; workspace?: string }
  shell?: Shell
  open: () => Promise<Troupe> | Troupe
  /** Opens Troupe with the config of a profile that has this evaluator, where that may not be `open`'s. */
  openWith?: (evaluatorId: string) => Promise<Troupe>
  /** Returns what to tell the person. */
  resume: (troupe: Troupe, id: string) => Promise<string> | string
  /** Tries an evaluator on the working tree that the person is in. */
  check: (evaluatorId: string, options: StartOptions) => Promise<InEnglish<TrialReport>>
  /** Only in a session. */
  review?: () => Promise<AskedReview>
  /** What the doctor looks at. It must not need the database. */
  installation: () => Promise<Installation> | Installation
  start: (kind: Kind, request: Record<string, unknown>, options: StartOptions) => Promise<void>
  /** Only where a person can answer. */
  confirm?: (question: string) => Promise<boolean>
  print: (text: string) => void
  printPatch: (patch: Buffer) => void
  printError: (text: string) => void
}
