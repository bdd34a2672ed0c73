import * as z from 'zod'
import { messageSchema, type Message } from '../base/message.ts'

export const severities = ['blocker', 'major', 'minor'] as const

const findingSchema = z.object({
  file: z.string(),
  line: z.number().nullable(),
  severity: z.enum(severities),
  problem: z.string(),
})
export type Finding = z.infer<typeof findingSchema>

/** The review status of a task's latest change. `digest` identifies that change. */
export const reviewSchema = z.object({
  status: z.enum(['lgtm', 'defects', 'notReviewed']),
  reason: messageSchema,
  /** Worst first. Empty if the reviewer answered in prose. */
  findings: z.array(findingSchema).default([]),
  digest: z.string(),
})
export type Review = z.infer<typeof reviewSchema>

/** A review that a person asked for. */
export interface AskedReview extends Omit<Review, 'digest'> {
  /** Whether it covers all that is uncommitted, for want of a change by the latest turn. */
  isOfAllUncommitted: boolean
}

export function notReviewed(reason: Message, digest: string): Review {
  return { status: 'notReviewed', reason, findings: [], digest }
}

/** The findings outweigh the reviewer's own yes or no: a minor one never blocks, and any other always does. */
export function statusOf(findings: readonly Finding[]): 'lgtm' | 'defects' {
  return findings.some(({ severity }) => severity !== 'minor') ? 'defects' : 'lgtm'
}

export function placeOf({ file, line }: Finding): string {
  return line === null ? file : `${file}:${line}`
}

export function findingsText(findings: readonly Finding[]): string {
  return findings
    .map((finding) => `- ${finding.severity}, ${placeOf(finding)}: ${finding.problem}`)
    .join('\n')
}
