import { createHash, randomBytes } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { english, msg, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { hostStopped } from '../../machines/lifecycle/commands.ts'
import type { Ending } from '../../machines/lifecycle/ending.ts'
import { newTurnContext, type TurnContext } from '../../machines/turn/context.ts'
import { featuresOf } from '../../machines/turn/features.ts'
import { TroupeError } from '../base/errors.ts'
import type { Conversation } from '../base/ports.ts'
import { settlesWithin } from '../base/wait.ts'
import { decider } from '../judge/decide.ts'
import { JevClient } from '../judge/jev-client.ts'
import { isLocked, tryLock, type FileLock } from '../store/file-lock.ts'
import { inherit } from './fork.ts'
import { LiveTurn } from './live-turn.ts'
import { ageByOneTask, tellUntold } from './open-defects.ts'
import type { TurnServices } from './scope.ts'
import { storedContext } from './stored-context.ts'
import { Subagents } from './subagents.ts'
import { Task } from './task.ts'

export interface Opening {
  sessionId: string
  /** The session that this one is a fork of, if the host says. */
  parentId?: string
  conversation: Conversation
  /** What the user said to start this turn. Null if something else woke the session. */
  request: string | null
  /** The turn only reviews the one before it. It keeps that one's snapshot, and neither opens nor closes the task. */
  isReview?: boolean
}

export type Interruption = keyof typeof interruptions
export type TurnEnd = 'ended' | 'failed' | Interruption

const interruptions = {
  cancelled: { type: 'CANCEL', by: 'person', reason: msg`The turn was cancelled.` },
  hostStopping: hostStopped,
} as const

const dayMs = 86_400_000
/** How long a shutdown waits for learning, out of the five seconds that dsh allows. A headless dsh stops as soon as its one turn has ended. */
const learningTimeoutMs = 2500

/** Owns the open turn of each root session. An idle session has nothing here. */
export class TurnSupervisor {
  readonly subagents: Subagents
  readonly #services: TurnServices
  readonly #jev = new JevClient()
  readonly #open = new Map<
    string,
    { turn: LiveTurn; task: Task; conversation: Conversation; lock: FileLock; isReview: boolean }
  >()
  readonly #unsettled = new Set<LiveTurn>()
  #prunedAt = 0
  #isClosed = false

  constructor(services: TurnServices) {
    this.#services = services
    this.subagents = new Subagents(services.store)
  }

  async begin(opening: Opening): Promise<LiveTurn> {
    const keys = await this.#services.preferences.storedKeys()
    if (this.#isClosed) throw new TroupeError(msg`Troupe is shutting down.`, msg`dsh carries on without it.`)
    const lock = tryLock(this.#lockPath(opening.sessionId))
    if (lock === undefined)
      throw new TroupeError(
        msg`Another dsh has a turn open in this session.`,
        msg`Use a session in one dsh at a time.`,
      )
    try {
      // Do not await between here and reading the task's settings, or the key could go to another endpoint.
      const { key } = this.#services.preferences.usableKey(keys)
      const { task, context } = this.#openTask(opening, key !== undefined)
      const { conversation, isReview = false } = opening
      const turn = new LiveTurn(
        {
          ...this.#services,
          task,
          conversation,
          subagents: this.subagents,
          decide: decider(task, this.#jev, key, (text) => conversation.warn(text)),
        },
        context,
        isReview,
      )
      this.#open.set(opening.sessionId, { turn, task, conversation, lock, isReview })
      this.#watch(turn, conversation)
      return turn
    } catch (error) {
      lock.release()
      throw error
    }
  }

  /** Stops the turn's work ahead of its end. */
  interrupt(sessionId: string, how: Interruption): void {
    this.#open.get(sessionId)?.turn.interrupt(interruptions[how])
  }

  end(sessionId: string, how: TurnEnd): void {
    const open = this.#open.get(sessionId)
    if (open === undefined) return
    const { turn, task, conversation, lock, isReview } = open
    const { db, tasks, sessions } = this.#services.store
    this.#open.delete(sessionId)
    try {
      if (how === 'ended' || how === 'failed') turn.end(how === 'failed')
      else turn.interrupt(interruptions[how])
      if (how === 'hostStopping' || isReview) return
      db.transaction(() => {
        tasks.closeTurn(task.id)
        sessions.setTokens(sessionId, conversation.estimate().tokens)
        // What a background child goes on to change is compared in the turn that it wakes.
        if (this.subagents.workingFor(task) === 0) tasks.spendBase(task.id)
      })
    } finally {
      lock.release()
    }
  }

  /** The task that a root session's children count against, and whether it caps them. */
  taskOf(sessionId: string): { task: Task; isCapped: boolean } | undefined {
    const row = this.#isClosed ? undefined : this.#services.store.tasks.latestOf(sessionId)
    if (row === undefined) return undefined
    const delegation =
      row.status === 'failedClosed' ? undefined : storedContext(row)?.rules.features.delegation
    return {
      task: new Task(this.#services, row),
      isCapped: delegation !== undefined && delegation !== 'untouched',
    }
  }

  /** Whether some dsh has a turn open in the session. */
  isBusy(sessionId: string): boolean {
    return this.#open.has(sessionId) || isLocked(this.#lockPath(sessionId))
  }

  /** At most once a day. */
  prune(): void {
    const { store, settings } = this.#services
    if (this.#isClosed || Date.now() - this.#prunedAt < dayMs) return
    this.#prunedAt = Date.now()
    const cutoff = Date.now() - settings.turn.retentionDays * dayMs
    for (const id of store.sessions.idleSince(cutoff)) {
      store.sessions.delete(id)
      rmSync(this.#lockPath(id), { force: true })
    }
    store.tasks.deleteBefore(cutoff)
    store.lessons.deleteUnusedBefore(cutoff)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    for (const sessionId of this.#open.keys()) this.end(sessionId, 'hostStopping')
    const settling = (): Promise<Ending[]> => Promise.all([...this.#unsettled].map(({ settled }) => settled))
    await settlesWithin(settling(), learningTimeoutMs)
    for (const turn of this.#unsettled) turn.interrupt(hostStopped)
    await settling()
    this.subagents.close()
    await this.#jev.close()
  }

  /** A message after a turn that ended starts a task. After an interrupted turn, it carries the task on. */
  #openTask(
    { sessionId, parentId, conversation, request, isReview }: Opening,
    hasKey: boolean,
  ): { task: Task; context: TurnContext | Error } {
    const { store, settings } = this.#services
    const latest = store.tasks.latestOf(sessionId)
    const isSameTask = latest !== undefined && (latest.isOpen || request === null)
    const id = isSameTask ? latest.id : `t-${randomBytes(4).toString('hex')}`
    store.db.transaction(() => {
      store.sessions.touch(sessionId)
      if (latest === undefined) inherit(this.#services, sessionId, parentId, conversation)
      if (!isSameTask)
        store.tasks.insert({ id, sessionId, workspace: conversation.caller().cwd, request: request ?? '' })
      store.tasks.countTurn(id)
      if (isReview) return
      if (!isSameTask) ageByOneTask(store, sessionId)
      store.tasks.dropSpentBases(sessionId)
      store.tasks.openTurn(id)
      store.sessions.setTokens(sessionId, null)
    })
    const task = new Task(this.#services, present(store.tasks.get(id)))
    const earlier = latest && storedContext(latest)
    if (isSameTask && latest.status === 'failedClosed' && !latest.isOpen)
      return { task, context: faultOfTask(present(latest.ending).reason) }
    if (isSameTask && latest.snapshot !== null && earlier === undefined)
      return {
        task,
        context: faultOfTask(msg`The task's snapshot is unreadable, so its spent budgets are not known.`),
      }

    const { pressureTokens, ceilingRatio, retainTokens, reviewRounds, advisorMaxConsults } = settings.turn
    const features = featuresOf(settings.turn, hasKey)
    const rules = { pressureTokens, ceilingRatio, retainTokens, reviewRounds, advisorMaxConsults, features }
    const context = newTurnContext(
      rules,
      conversation.estimate(),
      earlier && { context: earlier, isSameTask },
    )
    if (!isReview) tellUntold(store, sessionId, conversation)
    return { task, context }
  }

  #watch(turn: LiveTurn, conversation: Conversation): void {
    this.#unsettled.add(turn)
    void turn.settled.then((ending) => {
      this.#unsettled.delete(turn)
      if (ending.status === 'failedClosed') conversation.warn(standingAside(ending))
    })
  }

  #lockPath(sessionId: string): string {
    return join(
      this.#services.folder.locks,
      `session-${createHash('sha256').update(sessionId).digest('hex').slice(0, 16)}`,
    )
  }
}

function standingAside({ reason }: Ending): string {
  return `Troupe stands aside until your next message, and dsh carries on without it. ${english(reason)}`
}

function faultOfTask(reason: Message): TroupeError {
  return new TroupeError(reason, msg`dsh carries on without it.`)
}
