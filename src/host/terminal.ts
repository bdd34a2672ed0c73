import type { Command } from 'commander'
import type { RunReport } from '../actors/catalog.ts'
import type { Troupe } from '../actors/troupe.ts'

/** Where a verb was typed: the CLI, or a session. */
export interface Terminal {
  name: string
  /** The session that the command was typed in. */
  here: { sessionId?: string; workspace?: string }
  open: () => Promise<Troupe> | Troupe
  /** Returns what to tell the person. */
  resume: (troupe: Troupe, id: string) => Promise<string> | string
  /** Tries an evaluator on the working tree that the person is in. */
  check: (evaluatorId: string) => Promise<RunReport>
  addVerbs?: (root: Command) => void
  print: (text: string) => void
  printPatch: (patch: Buffer) => void
  printError: (text: string) => void
}
