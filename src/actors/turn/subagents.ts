import { EventEmitter, once } from 'node:events'
import { counted } from '../../machines/base/amounts.ts'
import { english, joined, msg, type Message } from '../../machines/base/message.ts'
import type { Usage } from '../../machines/base/prices.ts'
import type { Proposal } from '../../machines/judge/questions.ts'
import type { Route } from '../base/ports.ts'
import { clip, oneLine } from '../base/text.ts'
import type { Store } from '../store/store.ts'
import type { Task } from './task.ts'

export interface ChildStep {
  childId: string
  /** The root session's current task. */
  task: Task
  /** False if the children's spend is recorded but no cap is enforced. */
  isCapped: boolean
  /** The route that dsh gives the child. */
  route: Route
  /** The messages that enter with this step. */
  incoming: string
  /**
   * The user typed one of the incoming messages. The caps limit only the executor, so this turn is exempt.
   */
  isFromPerson?: boolean
  /** Tells the executor why a child was stopped, since dsh reports the stop without a cause. */
  tell?: (text: string) => void
}

interface ChildTurn {
  task: Task
  route: Route
  isRerouted: boolean
  isForPerson: boolean
  requests: number
  report: string
}

const reportChars = 12_000
const instead = msg`Do the job yourself.`

const children = (amount: number): Message => (amount === 1 ? msg`1 child` : msg`${amount} children`)

/**
 * Tracks and caps the executor's children. They can outlive the turn that started them, so they are not
 * actors in its chart.
 */
export class Subagents {
  readonly #store: Store
  /** The children with an open turn. */
  readonly #working = new Map<string, ChildTurn>()
  /**
   * By call id, the task of each allowed delegation that is still running and whose child has not started.
   */
  readonly #expected = new Map<string, Task>()
  readonly #turnEnds = new EventEmitter().setMaxListeners(0)
  #isClosed = false

  constructor(store: Store) {
    this.#store = store
  }

  whyNoChild(task: Task, route: Route): Message | undefined {
    const { maxChildren, maxConcurrent } = task.settings
    if (this.#store.delegations.of(task.id).length >= maxChildren)
      return msg`This task may have no more than ${children(maxChildren)}. ${instead}`
    const spent = this.whyNoWork(task, route)
    if (spent !== undefined) return spent
    const expected = [...this.#expected.values()].filter(({ id }) => id === task.id).length
    if (this.workingFor(task) + expected < maxConcurrent) return undefined
    return msg`Only ${maxConcurrent} may work at once. Wait for a child to finish, or do the job yourself.`
  }

  /** Why no child, new or old, can take a job. */
  whyNoWork(task: Task, route: Route): Message | undefined {
    const spent = this.#whyNoRequest(task, route)
    return spent && joined([spent, instead])
  }

  grant(task: Task, { callId, prompt }: Proposal, route: Route | null): void {
    this.#store.delegations.add(task.id, { callId, prompt, route, childId: null })
    this.#expected.set(callId, task)
  }

  /** A call that failed before any child started does not count towards `maxChildren`. */
  settleCall(callId: string, hasFailed: boolean): void {
    const task = this.#expected.get(callId)
    this.#expected.delete(callId)
    if (task !== undefined && hasFailed) this.#store.delegations.dropUnused(task.id, callId)
  }

  /** Whether the child may make a request, and whether that is its last. */
  async admit(step: ChildStep, signal: AbortSignal): Promise<'yes' | 'last' | 'no'> {
    const turn = this.#working.get(step.childId) ?? (await this.#beginTurn(step, signal))
    if (this.#isClosed) return 'yes'
    if (turn === undefined) return 'no'
    turn.isForPerson ||= step.isFromPerson === true
    const isCapped = step.isCapped && !turn.isForPerson
    const { task, route } = turn
    const { maxChildTurnRequests, maxChildRequests } = task.settings
    const turnSpent =
      turn.requests >= maxChildTurnRequests
        ? msg`It used the ${counted(maxChildTurnRequests, 'request')} of one turn.`
        : undefined
    const refusal = isCapped ? (turnSpent ?? this.#whyNoRequest(task, route)) : undefined
    if (refusal !== undefined) {
      reportStop(step, msg`A child was stopped. ${refusal}`)
      return 'no'
    }
    turn.requests += 1
    task.countRequest('worker', route)
    // Reserves one of the remaining requests for each other working child, so that each can still report.
    const isLast =
      turn.requests === maxChildTurnRequests ||
      maxChildRequests - task.requests('worker') < this.workingFor(task)
    return isCapped && isLast ? 'last' : 'yes'
  }

  /** The route that the judge picked, if it is not dsh's own. */
  routeOf(childId: string): Route | undefined {
    const turn = this.#working.get(childId)
    return turn?.isRerouted ? turn.route : undefined
  }

  /** After a hot reload, takes up a child whose request was already under way on the route that was picked. */
  rejoin(childId: string, task: Task): void {
    const route = this.#store.delegations.ofChild(childId)?.route
    if (route && !this.#working.has(childId)) this.#working.set(childId, newTurn(task, route, true))
  }

  /** Puts a child back on dsh's `own` route, after the one that the judge picked has failed. False if none was. */
  withdrawRoute(childId: string, own: Route, cause: string): boolean {
    const turn = this.#working.get(childId)
    if (!turn?.isRerouted || (turn.route.model === own.model && turn.route.provider === own.provider))
      return false
    turn.task.note(
      'delegation',
      msg`${turn.route.model} failed a child's request, so the child goes on with ${own.model}: ${oneLine(cause, 300)}`,
    )
    this.#store.delegations.dropRoute(childId)
    turn.route = own
    return true
  }

  noteReply(childId: string, text: string, usage: Usage | undefined): void {
    const turn = this.#working.get(childId)
    if (turn === undefined) return
    turn.report = text
    if (usage !== undefined) turn.task.addUsage('worker', turn.route, usage)
  }

  endTurn(childId: string): void {
    const turn = this.#working.get(childId)
    this.#working.delete(childId)
    this.#turnEnds.emit('end')
    if (!turn?.report) return
    const text = clip(turn.report, reportChars)
    this.#store.taskLog.addFact(turn.task.id, {
      kind: 'report',
      role: 'worker',
      model: turn.route.model,
      text,
    })
  }

  /** How many of the session's children have an open turn. */
  workingFor({ sessionId }: Task): number {
    return [...this.#working.values()].filter(({ task }) => task.sessionId === sessionId).length
  }

  /** The database is about to close, and the children may outlive it. */
  close(): void {
    this.#working.clear()
    this.#expected.clear()
    this.#isClosed = true
    this.#turnEnds.emit('end')
  }

  /**
   * dsh's `workflow` tool starts many children from one call, so the caps are enforced again for each child.
   */
  async #beginTurn(
    { childId, task, route, incoming, ...step }: ChildStep,
    signal: AbortSignal,
  ): Promise<ChildTurn | undefined> {
    const { delegations } = this.#store
    const isCapped = step.isCapped && !step.isFromPerson
    if (
      isCapped &&
      delegations.ofChild(childId) === undefined &&
      !this.#assignDelegation(childId, task, incoming)
    ) {
      reportStop(
        { ...step, task },
        msg`A child was not started: this task may have no more than ${children(task.settings.maxChildren)}.`,
      )
      return undefined
    }
    while (isCapped && this.workingFor(task) >= task.settings.maxConcurrent)
      await once(this.#turnEnds, 'end', { signal })
    if (this.#isClosed) return undefined
    const picked = delegations.ofChild(childId)?.route ?? null
    const turn = newTurn(task, picked ?? route, picked !== null)
    this.#working.set(childId, turn)
    return turn
  }

  #assignDelegation(childId: string, task: Task, incoming: string): boolean {
    const { delegations } = this.#store
    const granted = delegations.of(task.id)
    const open = granted.filter((delegation) => delegation.childId === null)
    const own = open.find(({ prompt }) => incoming.includes(prompt)) ?? open[0]
    if (own !== undefined) {
      delegations.assign(own.id, childId)
      this.#expected.delete(own.callId ?? '')
    } else if (granted.length < task.settings.maxChildren) {
      delegations.add(task.id, { callId: null, prompt: incoming, route: null, childId })
    } else return false
    return true
  }

  #whyNoRequest(task: Task, route: Route): Message | undefined {
    const { maxChildRequests } = task.settings
    if (task.requests('worker') < maxChildRequests) return task.whyNotSpend(route)
    return msg`This task's children have used their ${counted(maxChildRequests, 'request')}.`
  }
}

function newTurn(task: Task, route: Route, isRerouted: boolean): ChildTurn {
  return { task, route, isRerouted, isForPerson: false, requests: 0, report: '' }
}

function reportStop({ task, tell }: Pick<ChildStep, 'task' | 'tell'>, what: Message): void {
  task.note('delegation', what)
  tell?.(`${english(what)} Do the rest of its job yourself.`)
}
