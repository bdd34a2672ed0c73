import type { Usage } from '../../machines/base/prices.ts'
import type { Proposal } from '../../machines/judge/questions.ts'
import type { Ending } from '../../machines/lifecycle/ending.ts'
import type { Command } from '../../machines/lifecycle/states.ts'
import { callMayWrite, factsOf, type Fact } from '../../machines/session/facts.ts'
import type { CallStep, ToolCall } from '../../machines/session/step.ts'
import { standingReview, type TurnContext } from '../../machines/turn/context.ts'
import { Evidence } from '../../machines/turn/evidence.ts'
import type { Route } from '../base/ports.ts'
import { oneLine } from '../base/text.ts'
import { InFlight } from '../runtime/in-flight.ts'
import { Changes } from './changes.ts'
import { provideTurn } from './effects.ts'
import { effortFor } from './effort.ts'
import { pathFrom } from './paths.ts'
import type { TurnScope, TurnServices } from './scope.ts'
import { TurnActor } from './turn-actor.ts'

export type TurnParts = TurnServices & Pick<TurnScope, 'task' | 'conversation' | 'subagents' | 'decide'>

/** An open turn, as the host's hooks see it. Once it stands aside, every method does nothing. */
export class LiveTurn {
  readonly settled: Promise<Ending>
  readonly #actor: TurnActor
  readonly #scope: TurnScope
  readonly #requests: Set<string>
  readonly #earlierReview: TurnContext['review']

  /** With an error for a context, the turn stands aside from the start. */
  constructor(parts: TurnParts, context: TurnContext | Error) {
    const { store, folder, settings, task } = parts
    const actor = new TurnActor(store, task.row())
    const evidence = new Evidence(task.settings.advisorStallSteps)
    this.#actor = actor
    this.#requests = new Set([task.request])
    this.#earlierReview = context instanceof Error ? null : context.review
    this.#scope = {
      ...parts,
      evidence,
      changes: new Changes(task, store, folder, settings.workspace.maxUntrackedBytes),
      inFlight: new InFlight(),
      save: () => actor.save(),
      request: () => [...this.#requests].join('\n\n'),
      addFact(fact: Fact) {
        evidence.add(fact)
        actor.withNextSave(() => store.taskLog.addFact(task.id, fact))
      },
    }
    this.settled = actor.settled
    if (context instanceof Error) actor.halt(context)
    else actor.start(provideTurn(this.#scope, context.rules.features), context)
  }

  /** Before each request. `said` is what the user has added since the last. */
  async step(said: string): Promise<void> {
    const { evidence, conversation, addFact } = this.#scope
    if (said !== '') this.#requests.add(said)
    await this.#actor.ask(() => {
      const { signals } = evidence
      addFact({ kind: 'request' })
      return { type: 'STEP', load: conversation.estimate(), ...signals }
    })
  }

  /** The effort to send in place of the route's own, if any. */
  effortFor(route: Route): Promise<string | undefined> {
    const { snapshot } = this.#actor
    return effortFor(this.#scope, route, {
      adapts: snapshot?.context.rules.features.effort === true,
      isRaised: snapshot?.hasTag('thinking') === true,
    })
  }

  noteReply(messageId: string, route: Route, usage: Usage | undefined): void {
    const { task, store } = this.#scope
    this.#actor.withNextSave(() => {
      task.countRequest('executor', route)
      if (usage !== undefined) task.addUsage('executor', route, usage)
      store.taskLog.addReply(task.id, messageId)
    })
  }

  /** Before a tool runs, for the executor or for one of its children. */
  async beforeCall(call: ToolCall): Promise<void> {
    const context = this.#actor.snapshot?.context
    if (!(context?.rules.features.review || context?.rules.features.advisor) || !callMayWrite(call)) return
    const path = 'path' in call && call.path !== undefined ? this.#relative(call.path) : null
    if (!context.hasWritten || !this.#scope.changes.isPreserved(path))
      await this.#actor.ask(() => ({ type: 'WRITE', path }))
  }

  noteCall(step: CallStep): void {
    if (this.#actor.snapshot === undefined) return
    for (const fact of factsOf(step))
      this.#scope.addFact('path' in fact ? { ...fact, path: this.#relative(fact.path) } : fact)
  }

  /** Returns the refusal, if there is one. */
  async delegate(proposal: Proposal): Promise<string | undefined> {
    return (await this.#actor.ask(() => ({ type: 'DELEGATE', proposal })))?.refusal ?? undefined
  }

  async stopping(): Promise<void> {
    await this.#actor.ask(() => ({ type: 'STOPPING' }))
  }

  interrupt(command: Command): void {
    this.#actor.send(command)
  }

  end(hasFailed: boolean): void {
    const context = this.#actor.snapshot?.context
    const review = context && standingReview(context)
    const isNews = review !== this.#earlierReview || this.#scope.changes.isPreserved(null)
    if (review && review.status !== 'lgtm' && isNews) {
      const standing = review.status === 'defects' ? 'has open defects' : 'was not reviewed'
      this.#scope.conversation.warn(`This change ${standing}. ${oneLine(review.reason, 300)}`)
    }
    this.#actor.send({ type: hasFailed ? 'FAIL' : 'END' })
  }

  #relative(path: string): string {
    return pathFrom(this.#scope.task.workspace, path)
  }
}
