import { english } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import type { AgentEnd } from '../../../machines/lifecycle/agent-end.ts'
import type { Work } from '../../../machines/research/attempt-result.ts'
import type { AttemptContext } from '../../../machines/research/attempt.ts'
import { oneLine } from '../../base/text.ts'
import type { PricedRoute } from '../../config/limits.ts'
import type { RunScope } from '../../runtime/run-scope.ts'
import type { EditTask } from '../../work/agent-edit.ts'
import type { Measurer } from '../../work/measuring/measurer.ts'
import type { RunSteps } from '../../work/run-steps.ts'
import { guidanceLine, proposerBrief, repairBrief } from './brief.ts'
import type { ResearchSpec } from './spec.ts'

export function proposerOf({ proposers }: ResearchSpec, number: number): PricedRoute {
  return present(proposers[(number - 1) % proposers.length])
}

export function editSlot(lane: number): string {
  return `edit${lane}`
}

/** Runs a run's proposers, and keeps each told of the others' ideas and of the person's guidance. */
export class Proposers {
  readonly #run: RunScope
  readonly #spec: ResearchSpec
  readonly #steps: RunSteps
  readonly #measurer: Measurer
  /** What each open attempt has said that it is trying. */
  readonly #ideas = new Map<number, string>()

  constructor(run: RunScope, spec: ResearchSpec, steps: RunSteps, measurer: Measurer) {
    this.#run = run
    this.#spec = spec
    this.#steps = steps
    this.#measurer = measurer
  }

  /** The best commit is read only once the proposer may edit, since it can change during the wait. */
  async propose(attempt: AttemptContext, signal: AbortSignal): Promise<Work> {
    await this.#measurer.scheduler.acquireForEditing(attempt.actor, signal)
    const { commit } = present(this.#run.store.attempts.best(this.#run.runId))
    return { ...(await this.#edit(attempt, commit, 'restart', signal)), parent: commit }
  }

  async repair(attempt: AttemptContext, signal: AbortSignal): Promise<Work> {
    await this.#measurer.scheduler.acquireForEditing(attempt.actor, signal)
    const { commit, parent } = present(attempt.candidate)
    const followUp = repairBrief(
      this.#measurer.evaluator.hideArguments(english(present(attempt.result).reason)),
    )
    return { ...(await this.#edit(attempt, commit, { followUp }, signal)), parent }
  }

  forget(number: number): void {
    this.#ideas.delete(number)
  }

  #edit(
    { actor, number, lane }: AttemptContext,
    commit: string,
    session: EditTask['session'],
    signal: AbortSignal,
  ): Promise<AgentEnd> {
    const { runId, store } = this.#run
    const { evaluator } = this.#measurer
    const guidance = store.researchRuns.guidance(runId)
    const brief = proposerBrief(this.#spec, {
      number,
      lane,
      guidance,
      unit: store.measurements.firstValue(runId)?.unit ?? null,
      baseline: present(store.attempts.get(runId, 0)?.metric),
      best: present(store.attempts.best(runId)).metric,
      earlier: store.attempts.of(runId),
      isNoisy: this.#measurer.isNoisy(),
      hasGates: evaluator.registration.gates.length > 0,
      hide: (text) => evaluator.hideArguments(text),
    })
    const reminder = this.#newsFor(number, session === 'restart' ? guidance : [])
    const onProse = (text: string): void =>
      void this.#ideas.set(number, this.#ideas.get(number) ?? oneLine(text, 300))
    const task = { actor, slot: editSlot(lane), commit, brief, session, reminder, onProse }
    return this.#steps.edit({ ...proposerOf(this.#spec, number), ...task }, signal)
  }

  #newsFor(number: number, knownGuidance: string[]): () => string | undefined {
    const told = new Set(knownGuidance.map(guidanceLine))
    return () => {
      const others = [...this.#ideas].filter(([other]) => other !== number)
      const news = [
        ...this.#run.store.researchRuns.guidance(this.#run.runId).map(guidanceLine),
        ...others.map(
          ([other, idea]) => `Attempt ${other}, which is under way beside yours, is trying: ${idea}`,
        ),
      ].filter((line) => !told.has(line))
      for (const line of news) told.add(line)
      return news.join('\n') || undefined
    }
  }
}
