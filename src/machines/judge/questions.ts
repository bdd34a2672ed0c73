// Everything that a judge is ever asked.
import * as z from 'zod'
import type { Message } from '../base/message.ts'
import type { Helper } from '../session/facts.ts'
import type { TestRun } from '../session/test-runs.ts'

export const planSchema = z.object({
  tag: z.enum(['debugging', 'implementation', 'review', 'retrieval', 'planning']),
  thinking: z.enum(['off', 'decision_points', 'always']),
})
export type Plan = z.infer<typeof planSchema>

export interface Proposal {
  callId: string
  prompt: string
  /** Whether the child would start with the conversation so far. */
  inherits: boolean
}

export interface Candidate {
  provider: string
  model: string
  isExecutors: boolean
  /** The model's learned weight in this role, from 0 to 1. */
  weight: number
  /** The input price plus the output price, per million tokens. Null if unknown. */
  usd: number | null
}

/** What the executor did after a report. */
export interface LaterWork {
  edited: string[]
  tests: TestRun[]
  /** The test commands whose latest run had failed when the report was made. */
  failingBefore: TestRun[]
}

export interface Questions {
  plan: { ask: { request: string; previous: Plan | null }; answer: Plan }
  /** Answers with a relevance from 0 to 1 for each piece id, or null to keep the selector's own ranking. */
  relevance: {
    ask: { problem: string; pieces: { id: string; source: string; text: string }[] }
    answer: Record<string, number> | null
  }
  /** Answers with the number of model requests that the task is expected to need from here on. */
  remainingWork: { ask: { request: string; requestsSoFar: number; evidence: string }; answer: number }
  /** What the executor should do instead, or null if a child is worth it. */
  delegation: {
    ask: { request: string; proposal: Proposal; earlier: string[]; changed: string[] }
    answer: Message | null
  }
  route: { ask: { role: Helper; job: string; candidates: Candidate[] }; answer: Candidate }
  /** A quality from 0 to 1, or null if the report is unassessable. */
  assessment: { ask: { report: string; later: LaterWork }; answer: number | null }
}

export type Topic = keyof Questions
export type Ask<T extends Topic> = Questions[T]['ask']

export interface Ruling<T extends Topic> {
  answer: Questions[T]['answer']
  why: Message
}

export type Judge = { [T in Topic]: (ask: Ask<T>) => Ruling<T> | Promise<Ruling<T>> }
