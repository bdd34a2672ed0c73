import type { SnapshotFrom } from 'xstate'
import { english, msg } from '../../machines/base/message.ts'
import type { Usage } from '../../machines/base/prices.ts'
import type { Proposal } from '../../machines/judge/questions.ts'
import type { Command } from '../../machines/lifecycle/commands.ts'
import type { Ending } from '../../machines/lifecycle/ending.ts'
import { callMayWrite, factsOf, pathsWrittenBy, type Fact } from '../../machines/session/facts.ts'
import type { CallStep, ToolCall } from '../../machines/session/step.ts'
import type { turnChart } from '../../machines/turn/chart.ts'
import { standingReview, watchesChanges, type TurnContext } from '../../machines/turn/context.ts'
import { Evidence } from '../../machines/turn/evidence.ts'
import { findingsText, type AskedReview, type Review } from '../../machines/turn/review.ts'
import type { HostEvent } from '../../machines/turn/setup.ts'
import type { Route } from '../base/ports.ts'
import { oneLine } from '../base/text.ts'
import { LiveActor } from '../runtime/live-actor.ts'
import { Changes } from './changes.ts'
import { provideTurn } from './effects.ts'
import { effortFor, withdrawRaise } from './effort.ts'
import { markTold } from './open-defects.ts'
import { pathFrom } from './paths.ts'
import { reviewPersistence, turnPersistence } from './persistence.ts'
import type { TurnScope, TurnServices } from './scope.ts'

export type TurnParts = TurnServices & Pick<TurnScope, 'task' | 'conversation' | 'subagents' | 'decide'>

/** Turns the host's hooks into events of an open turn's chart. After a fault, every method does nothing. */
export class LiveTurn {
  readonly settled: Promise<Ending>
  readonly #actor: LiveActor<typeof turnChart>
  readonly #scope: TurnScope
  readonly #requests: Set<string>
  readonly #earlierReview: TurnContext['review']
  readonly #isReview: boolean
  #queue: Promise<unknown> = Promise.resolve()

  /** If `context` is an error, the turn fails closed at once, and dsh carries on without it. */
  constructor(parts: TurnParts, context: TurnContext | Error, isReview = false) {
    const { store, folder, settings, task } = parts
    const actor = new LiveActor<typeof turnChart>(
      store,
      (isReview ? reviewPersistence : turnPersistence)(store, task.row()),
    )
    const evidence = new Evidence(task.settings.advisorStallSteps)
    this.#actor = actor
    this.#isReview = isReview
    this.#requests = new Set([task.request])
    this.#earlierReview = context instanceof Error ? null : context.review
    this.#scope = {
      ...parts,
      evidence,
      changes: new Changes(task, store, folder, settings.workspace.maxUntrackedBytes),
      inFlight: actor.inFlight,
      save: () => actor.save(),
      request: () => [...this.#requests].join('\n\n'),
      addFact(fact: Fact) {
        evidence.add(fact)
        actor.withNextSave(() => store.taskLog.addFact(task.id, fact))
      },
    }
    this.settled = actor.settled
    if (context instanceof Error) actor.halt(context)
    else actor.start(() => ({ chart: provideTurn(this.#scope, context.rules.features), context }))
  }

  /** Before each request. `said` is what the user has added since the last. */
  async step(said: string): Promise<void> {
    const { evidence, conversation, addFact } = this.#scope
    if (said !== '') this.#requests.add(said)
    await this.#ask(() => {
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

  /** The effort with which to send a refused request again, if Troupe's raise may have been the cause. */
  withdrawRaise(sent: Route, cause: string): string | undefined {
    const adapts = this.#actor.snapshot?.context.rules.features.effort
    return adapts ? withdrawRaise(this.#scope, sent, cause) : undefined
  }

  noteReply(messageId: string, route: Route, usage: Usage | undefined): void {
    const { task, store } = this.#scope
    this.#actor.withNextSave(() => {
      task.countRequest('executor', route)
      if (usage !== undefined) task.addUsage('executor', route, usage)
      store.taskLog.addReply(task.id, messageId)
      markTold(store, task.sessionId)
    })
  }

  /** Before a tool runs, for the executor or for one of its children. */
  async beforeCall(call: ToolCall): Promise<void> {
    const context = this.#actor.snapshot?.context
    if (context === undefined || !watchesChanges(context) || !callMayWrite(call)) return
    for (const path of pathsWrittenBy(call)?.map((named) => this.#relative(named)) ?? [null]) {
      if (!context.hasWritten || !this.#scope.changes.isPreserved(path))
        await this.#ask(() => ({ type: 'WRITE', path }))
    }
  }

  noteCall(step: CallStep): void {
    if (this.#actor.snapshot === undefined) return
    for (const fact of factsOf(step, this.#scope.evidence.jobs))
      this.#scope.addFact('path' in fact ? { ...fact, path: this.#relative(fact.path) } : fact)
  }

  /** Returns the refusal, if there is one. */
  async delegate(proposal: Proposal): Promise<string | undefined> {
    return (await this.#ask(() => ({ type: 'DELEGATE', proposal })))?.refusal ?? undefined
  }

  async stopping(): Promise<void> {
    await this.#ask(() => ({ type: 'STOPPING' }))
  }

  /** In place of `stopping`, for a turn that ends with its work half done. */
  noteCutOff(): void {
    const context = this.#actor.snapshot?.context
    if (!context?.rules.features.review || !context.hasWritten) return
    const text = msg`The turn was cut off at the model's output limit, so any change is not reviewed. /troupe review reviews it.`
    this.#scope.task.note('review', text)
    this.#scope.conversation.warn(english(text))
  }

  /** Null if there is no change to review, and undefined if the turn was stopped or has failed. */
  async review(): Promise<AskedReview | null | undefined> {
    const context = await this.#ask(() => ({ type: 'REVIEW' }))
    if (context === undefined) return undefined
    if (context.askedReview === null) return null
    const { status, reason, findings } = context.askedReview
    return { status, reason, findings, isOfAllUncommitted: this.#scope.changes.isFromHead }
  }

  interrupt(command: Command): void {
    this.#actor.send(command)
  }

  end(hasFailed: boolean): void {
    const context = this.#actor.snapshot?.context
    const review = context && standingReview(context)
    const isNews = review !== this.#earlierReview || this.#scope.changes.isPreserved(null)
    const warning = review && isNews && !this.#isReview ? warningOf(review) : undefined
    if (warning !== undefined) this.#scope.conversation.warn(warning)
    this.#actor.send({ type: hasFailed ? 'FAIL' : 'END' })
  }

  /** Sends events one at a time, and resolves when the chart has dealt with this one. It never rejects. */
  #ask(makeEvent: () => HostEvent): Promise<TurnContext | undefined> {
    const actor = this.#actor
    const answer = this.#queue.then(async () => {
      await actor.until(isReady)
      if (actor.snapshot === undefined) return undefined
      actor.send(makeEvent())
      await actor.until(isReady)
      actor.save()
      return actor.snapshot?.context
    })
    return (this.#queue = answer.catch((error: unknown) => {
      actor.halt(error)
      return undefined
    }))
  }

  #relative(path: string): string {
    return pathFrom(this.#scope.task.workspace, path)
  }
}

function warningOf({ status, reason, findings }: Review): string | undefined {
  if (status === 'lgtm')
    return findings.length > 0
      ? `The reviewer approved this change, with minor findings:\n${findingsText(findings)}`
      : undefined
  const standing = status === 'defects' ? 'has open defects' : 'was not reviewed'
  return `This change ${standing}. ${oneLine(english(reason), 300)}`
}

/** The host also waits while the chart stops: a summary must not land in a turn that has closed. */
function isReady(snapshot: SnapshotFrom<typeof turnChart>): boolean {
  return snapshot.matches('running') && !snapshot.hasTag('holding')
}
