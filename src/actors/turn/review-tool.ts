// The tool through which the reviewer gives its verdict.
import * as z from 'zod'
import { severities, type Finding } from '../../machines/turn/review.ts'
import type { AgentTool } from '../base/ports.ts'
import { clip, oneLine } from '../base/text.ts'

const mostFindings = 30
const problemChars = 2000

/** A reviewer has few requests, so the usual synonyms do not cost it one. */
const synonyms = new Map(
  Object.entries({
    blocker: 'critical blocking fatal',
    major: 'high medium moderate error bug',
    minor: 'low nit nitpick trivial style suggestion info',
  }).flatMap(([severity, words]) => words.split(' ').map((word) => [word, severity])),
)

const reportSchema = z
  .looseObject({
    approved: z.boolean().describe('Whether the change can stay as it is.'),
    findings: z
      .array(
        z.object({
          file: z.string().trim().min(1),
          line: z
            .preprocess(
              (line) => (typeof line === 'string' ? parseInt(line) || null : line),
              z.int().nullish(),
            )
            .describe('In the file as it is now. Leave it out if the finding is about no one line.'),
          severity: z
            .preprocess((word) => {
              const plain = typeof word === 'string' ? word.trim().toLowerCase() : ''
              return synonyms.get(plain) ?? plain
            }, z.enum(severities))
            .describe('blocker and major send the change back. minor is only shown.'),
          problem: z.string().trim().min(1).describe('What goes wrong, and for which input.'),
        }),
      )
      .nullish()
      .describe('Empty if you found nothing.'),
  })
  .refine(
    (report) =>
      Object.entries(report).every(
        ([key, value]) => key === 'findings' || !Array.isArray(value) || value.length === 0,
      ),
    'List every finding under `findings`.',
  )
type Report = z.infer<typeof reportSchema>

/** What one reviewer has reported. Several calls in one reply add up. */
export class ReviewReport {
  /** Undefined until a call has given a verdict. */
  findings: Finding[] | undefined
  #reply = 1
  #lastFaultyReply = 0
  #lastValidReply = 0

  readonly tool: AgentTool<Report> = {
    name: 'report_review',
    description: 'Give your verdict on the change, with all of your findings. This ends your review.',
    schema: reportSchema,
    execute: (report) => Promise.resolve(this.#take(report)),
    onFailedCall: () => void (this.#lastFaultyReply = this.#reply),
  }

  /** A faulty call may have held a defect, so nothing is approved until a later reply has made a valid one. */
  get hasUnmendedCall(): boolean {
    return this.#lastFaultyReply > 0 && this.#lastFaultyReply >= this.#lastValidReply
  }

  get isComplete(): boolean {
    return this.findings !== undefined && !this.hasUnmendedCall
  }

  beginReply(): void {
    this.#reply += 1
  }

  #take({ approved, findings }: Report): string {
    const added = (findings ?? []).map(({ file, line, severity, problem }) => ({
      file: oneLine(file, 300),
      line: line && line > 0 ? line : null,
      severity,
      problem: clip(problem, problemChars),
    }))
    if (!approved && added.length === 0) {
      this.#lastFaultyReply = this.#reply
      return 'Nothing was recorded. A change that you do not approve needs a finding. Call again with it.'
    }
    this.#lastValidReply = this.#reply
    const all = new Map([...(this.findings ?? []), ...added].map((one) => [JSON.stringify(one), one]))
    this.findings = [...all.values()]
      .sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity))
      .slice(0, mostFindings)
    return 'Recorded.'
  }
}
