import type { Command } from 'commander'
import type * as z from 'zod'
import type { Settings } from '../../actors/config/settings.ts'
import type { CodedReport, RunReport, StoredReport } from '../../actors/runs/catalog.ts'
import type { Provenance } from '../../actors/runs/provenance.ts'
import type { Terminal } from '../cli/terminal.ts'
import type { Handler } from '../web/handler.ts'

/** The tool by which a model starts one kind of run. dsh needs it at boot, so it must import little. */
export interface RunTool {
  name: string
  describe: (settings: Settings) => string
  requestSchema: z.ZodObject
  /** How long a background start waits for the base to be tried, so that its result can tell of a problem there. */
  baseWaitMs?: number
}

/** A kind's own lines of `show`. Each array is a paragraph, and an empty one is left out. */
export interface RunText {
  /** Follows the run's status. */
  conclusion: string[]
  /** Follows the objective and the repository. */
  facts: string[]
  body: string[][]
  /** What a person can do with the result, while none is applied. */
  nextSteps: string[]
}

/** A run's row in the page's list. */
export interface Progress {
  done: number
  total: number
  /** The result in a word or a number, once there is one. */
  outcome: string | number | null
}

export type Outcome = 'win' | 'noWin' | 'worse'

/** How one kind of run appears in commands, in reports and in the page's API. */
export interface HostWorkflow<Details, Handlers = Record<string, Handler<never, unknown>>> {
  /** Defines the arguments of `troupe <kind>`, and has its action pass a request to `start`. */
  defineStartVerb(verb: Command, start: (request: Record<string, unknown>) => Promise<void>): void
  /** Verbs that only this kind has, in the CLI too. */
  addVerbs?(root: Command, terminal: Terminal): void
  /** Methods of the page's API that only this kind has. */
  handlers: Handlers

  /** A brief text is for a model, and must not grow with the run. */
  text(run: RunReport<Details>, length: 'brief' | 'full'): RunText
  /** The blocks of the Markdown report, between its title and the spend. */
  markdown(run: RunReport<Details>, provenance: Provenance): string[]
  /** The base and the result, as the commits that a reader of the report is most likely to have. */
  comparedCommits?(run: RunReport<Details>, provenance: Provenance): [string, string] | undefined
  /** For `report --tsv` and `report --json`. */
  data?(run: RunReport<Details>, format: 'tsv' | 'json'): string
  /** How a run that has completed turned out. It decides the CLI's exit code. */
  outcome(run: StoredReport<Details>): Outcome
  /** Whether the attempt or contestant that a person named is the one that the verdict is about. */
  isResult?(run: StoredReport<Details>, name: string | undefined): boolean
  /** Where a live run stands, for one line of a terminal. */
  standing(run: StoredReport<Details>): string
  progress(run: CodedReport<Details>): Progress
  /** Shortens the report that the page polls for. */
  abridge?(run: CodedReport<Details>): CodedReport<Details>
}
