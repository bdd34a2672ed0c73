import { msg, type Message } from '../../machines/base/message.ts'
import { startingWeight, weightOf } from '../../machines/turn/ledger.ts'
import { TroupeError } from '../base/errors.ts'
import type { TurnSettings } from '../config/turn.ts'
import type { Lesson, LessonState } from '../store/lessons.ts'
import type { Store } from '../store/store.ts'
import type { Role } from '../store/task-spend.ts'

export interface ModelWeight {
  model: string
  role: Role
  weight: number
  /** The number of lessons that count towards the weight. */
  applied: number
}

export interface Rating {
  messageId: string
  isUp: boolean
}

const stateOnArrival = { frozen: 'recorded', auto: 'applied', manual: 'proposed' } as const

const stateWords: Record<LessonState, Message> = {
  unassessable: msg`unassessable`,
  recorded: msg`recorded`,
  proposed: msg`proposed`,
  applied: msg`applied`,
  rejected: msg`rejected`,
  reverted: msg`reverted`,
}

const verbs = {
  approve: { from: ['proposed', 'recorded', 'rejected', 'reverted'], to: 'applied' },
  reject: { from: ['proposed', 'recorded'], to: 'rejected' },
  revert: { from: ['applied'], to: 'reverted' },
} satisfies Record<string, { from: LessonState[]; to: LessonState }>
export type LedgerVerb = keyof typeof verbs

/**
 * How each model has done in each role, by workspace. Weights are recomputed from the lessons, so any lesson
 * can be reverted.
 */
export class Ledger {
  readonly #store: Store
  readonly #mode: () => TurnSettings['learning']

  constructor(store: Store, mode: () => TurnSettings['learning']) {
    this.#store = store
    this.#mode = mode
  }

  add(lesson: Omit<Lesson, 'id' | 'state'>): void {
    this.#store.lessons.add({
      ...lesson,
      state: lesson.quality === null ? 'unassessable' : stateOnArrival[this.#mode()],
    })
  }

  weights(workspace: string): ModelWeight[] {
    const groups = Map.groupBy(this.#store.lessons.in(workspace), ({ model, role }) => `${role} ${model}`)
    return [...groups.values()].flatMap((lessons) => {
      const qualities = lessons.flatMap(({ state, quality }) =>
        state === 'applied' && quality !== null ? [quality] : [],
      )
      return lessons
        .slice(0, 1)
        .map(({ model, role }) => ({ model, role, weight: weightOf(qualities), applied: qualities.length }))
    })
  }

  weight(workspace: string, model: string, role: Role): number {
    return (
      this.weights(workspace).find((one) => one.model === model && one.role === role)?.weight ??
      startingWeight
    )
  }

  /** Changes the state of all the lessons, or of none if any of them cannot be changed. */
  settle(verb: LedgerVerb, ids: number[]): void {
    const { db, lessons } = this.#store
    const { from, to }: { from: LessonState[]; to: LessonState } = verbs[verb]
    db.transaction(() => {
      for (const id of new Set(ids)) {
        const state = lessons.get(id)?.state
        if (state === undefined || !from.includes(state)) {
          const problem =
            state === undefined
              ? msg`There is no lesson ${id}.`
              : msg`Lesson ${id} is ${stateWords[state]}, so it cannot be ${stateWords[to]}.`
          throw new TroupeError(
            problem,
            msg`Nothing was changed. List the ledger to see each lesson and its state.`,
          )
        }
        lessons.setState(id, to)
      }
    })
  }

  /**
   * `ratings` must be all of the session's current ratings. The lessons of a changed or withdrawn rating are
   * deleted.
   */
  rate(sessionId: string, ratings: Rating[]): void {
    const { db, lessons } = this.#store
    const sourceOf = ({ messageId, isUp }: Rating): string => `thumb ${messageId} ${isUp ? 'up' : 'down'}`
    const current = new Set(ratings.map(sourceOf))
    db.transaction(() => {
      for (const { id, source } of lessons.from(sessionId))
        if (source.startsWith('thumb ') && !current.has(source)) lessons.delete(id)
      for (const rating of ratings) this.#addRating(rating, sourceOf(rating))
    })
  }

  /** A rating applies to the executor and to every model that reported in the task. */
  #addRating({ messageId, isUp }: Rating, source: string): void {
    const { taskLog, tasks, taskSpend } = this.#store
    const task = tasks.get(taskLog.taskOfReply(messageId) ?? '')
    if (task === undefined) return
    const executors = taskSpend.of(task.id).filter(({ role }) => role === 'executor')
    const helpers = taskLog.facts(task.id).flatMap(({ fact }) => (fact.kind === 'report' ? [fact] : []))
    const { workspace, sessionId } = task
    const why = isUp
      ? msg`The person gave the answer a thumb up.`
      : msg`The person gave the answer a thumb down.`
    for (const { model, role } of [...executors, ...helpers])
      this.add({ workspace, model, role, sessionId, source, quality: isUp ? 1 : 0, why })
  }
}
