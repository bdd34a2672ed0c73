import * as z from 'zod'
import { count } from '../base/amounts.ts'
import type { Fact, TestFact } from '../session/facts.ts'
import type { Job } from '../session/jobs.ts'

export const troubleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('failing'), test: z.string(), failures: z.number() }),
  z.object({ kind: z.literal('stall'), steps: z.number() }),
])
export type Trouble = z.infer<typeof troubleSchema>

/** What has happened since the previous request. */
export interface Signals {
  trouble: Trouble | null
  isDecisionPoint: boolean
}

/** The failures of one test, with an edit between each and the next. */
interface Streak {
  key: string
  attempts: string[]
  editsSeen: number
}

const failuresBeforeAdvice = 3
const listed = 30

/** A running summary of one task's facts. Adding a fact takes the same time however many came before. */
export class Evidence {
  requests = 0
  lastFailure: TestFact | undefined
  readonly read = new Set<string>()
  /** Each changed file, with the digest of its change once the working tree has been compared. */
  readonly changed = new Map<string, string>()
  readonly tests = new Map<string, { runs: number; latest: TestFact }>()
  readonly jobs = new Map<string, Job>()
  readonly #stallSteps: number
  readonly #seen = new Set<string>()
  readonly #edits: string[] = []
  readonly #streaks = new Map<string, Streak>()
  #stalledFor = 0
  #signals: Signals = { trouble: null, isDecisionPoint: false }

  constructor(stallSteps: number) {
    this.#stallSteps = stallSteps
  }

  get signals(): Signals {
    const isStalled = this.#stalledFor > 0 && this.#stalledFor % this.#stallSteps === 0
    const trouble = this.#signals.trouble ?? (isStalled ? { kind: 'stall', steps: this.#stalledFor } : null)
    return { trouble, isDecisionPoint: this.#signals.isDecisionPoint || isStalled }
  }

  add(fact: Fact): void {
    switch (fact.kind) {
      case 'request':
        this.requests += 1
        this.#stalledFor += 1
        this.#signals = { trouble: null, isDecisionPoint: false }
        return
      case 'read':
        this.read.add(fact.path)
        return this.#progressIfNew(`read ${fact.path} ${fact.range}`)
      case 'call':
        if (fact.mayWrite) this.#edits.push(`$ ${fact.call}`)
        return this.#progressIfNew(fact.call)
      case 'edit':
        this.changed.set(fact.path, this.changed.get(fact.path) ?? '')
        this.#edits.push(fact.path)
        this.#stalledFor = 0
        return
      case 'changed':
        this.changed.set(fact.path, fact.digest)
        return
      case 'test':
        return this.#addTest(fact)
      case 'job':
        this.jobs.set(fact.id, fact)
        return
      case 'report':
        this.#stalledFor = 0
        this.#signals.isDecisionPoint ||= fact.role !== 'worker'
    }
  }

  /** What was tried between the failures of a test, oldest first. */
  attemptsAt(test: string): string[] {
    return this.#streaks.get(test)?.attempts.slice(1) ?? []
  }

  latestCalls(most: number): string[] {
    return [...this.#seen].slice(-most)
  }

  /** A text summary for the judge, the reviewer or the advisor. */
  digest(): string {
    const some = (items: Iterable<string>): string => [...items].slice(-listed).join(', ') || 'none'
    const runs = [...this.tests].slice(-listed).map(([key, { runs, latest }]) => {
      const names = latest.failing.length > 0 ? ` (${latest.failing.join(', ')})` : ''
      return `\n- ${key}: ${count(runs, 'run')}, the latest ${latest.outcome}${names}`
    })
    return [
      `Files read: ${some(this.read)}`,
      `Files changed: ${some(this.changed.keys())}`,
      `Tests run:${runs.join('') || ' none'}`,
    ].join('\n')
  }

  #addTest(fact: TestFact): void {
    const { key, outcome, failing } = fact
    const before = this.tests.get(key)
    this.tests.set(key, { runs: (before?.runs ?? 0) + (fact.isLate ? 0 : 1), latest: fact })
    const isNews = before?.latest.outcome !== outcome || before.latest.failing.join() !== failing.join()
    if (isNews) this.#stalledFor = 0
    if (outcome === 'unknown') return

    const failed = outcome === 'passed' ? [] : failing.length > 0 ? failing : [key]
    for (const [test, streak] of this.#streaks) {
      if (streak.key === key && !failed.includes(test)) this.#streaks.delete(test)
    }
    if (outcome === 'passed') {
      if (this.lastFailure?.key === key) this.lastFailure = undefined
      return
    }
    this.lastFailure = fact
    this.#signals.isDecisionPoint = true
    for (const test of failed) this.#addFailure(test, key)
  }

  #addFailure(test: string, key: string): void {
    const streak = this.#streaks.get(test)
    if (streak?.editsSeen === this.#edits.length) return
    const edits = new Set(this.#edits.slice(streak?.editsSeen ?? this.#edits.length))
    const attempts = [...(streak?.attempts ?? []), [...edits].join('; ')]
    this.#streaks.set(test, { key, attempts, editsSeen: this.#edits.length })
    if (attempts.length % failuresBeforeAdvice === 0)
      this.#signals.trouble ??= { kind: 'failing', test, failures: attempts.length }
  }

  #progressIfNew(call: string): void {
    if (!this.#seen.has(call)) this.#stalledFor = 0
    this.#seen.add(call)
  }
}
