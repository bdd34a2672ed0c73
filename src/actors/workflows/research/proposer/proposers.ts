import { english } from '../../../../machines/base/message.ts'
import { present } from '../../../../machines/base/present.ts'
import type { Work } from '../../../../machines/research/attempt-result.ts'
import type { AttemptContext } from '../../../../machines/research/attempt.ts'
import { oneLine } from '../../../base/text.ts'
import type { EditTask } from '../../../work/agent-edit.ts'
import { guidanceLine } from '../../guidance.ts'
import { proposerOf } from '../spec.ts'
import { proposerBrief, repairBrief } from './brief.ts'
import { readAttemptTool, startFromTool } from './earlier-attempts.ts'
import { evaluateTool } from './evaluate.ts'
import { noteLines, notesTool } from './notes.ts'
import { editSlot, type ProposerScope } from './scope.ts'

type Shared = Pick<ProposerScope, 'run' | 'spec' | 'steps' | 'measurer'>

/** Runs a run's proposers, and keeps each told of the others' ideas and notes, and of the person's guidance. */
export class Proposers {
  readonly #shared: Shared
  /** What each open attempt has said that it is trying. */
  readonly #ideas = new Map<number, string>()

  constructor(shared: Shared) {
    this.#shared = shared
  }

  /** The best commit is read only once the proposer may edit, since it can change during the wait. */
  async propose(attempt: AttemptContext, signal: AbortSignal): Promise<Work> {
    const { run, measurer } = this.#shared
    await measurer.scheduler.acquireForEditing(attempt.actor, signal)
    const { commit, number } = present(run.store.attempts.best(run.runId))
    return this.#edit(
      attempt,
      { parent: commit, parentNumber: number },
      { commit, session: 'restart' },
      signal,
    )
  }

  async repair(attempt: AttemptContext, signal: AbortSignal): Promise<Work> {
    const { scheduler, evaluator } = this.#shared.measurer
    await scheduler.acquireForEditing(attempt.actor, signal)
    const { commit, parent, leftOut } = present(attempt.candidate)
    const followUp = repairBrief(evaluator.hideSecrets(english(present(attempt.result).reason)), leftOut)
    const origin = { parent, parentNumber: attempt.work?.parentNumber }
    return this.#edit(attempt, origin, { commit, session: { followUp } }, signal)
  }

  forget(number: number): void {
    this.#ideas.delete(number)
  }

  async #edit(
    { actor, number, lane }: AttemptContext,
    origin: ProposerScope['origin'],
    start: Pick<EditTask, 'commit' | 'session'>,
    signal: AbortSignal,
  ): Promise<Work> {
    const scope = { ...this.#shared, actor, number, lane, origin }
    const tools = [evaluateTool(scope), readAttemptTool(scope), startFromTool(scope), notesTool(scope)]
    const task: EditTask = {
      ...proposerOf(scope.spec, number),
      ...start,
      actor,
      slot: editSlot(lane),
      brief: proposerBrief(scope),
      tools: tools.filter((tool) => tool !== undefined),
      isOneOfMany: true,
      reminder: this.#newsFor(number, start.session === 'restart'),
      onProse: (text) => void this.#ideas.set(number, this.#ideas.get(number) ?? oneLine(text, 300)),
    }
    return { ...(await scope.steps.edit(task, signal)), ...scope.origin }
  }

  #newsFor(number: number, hasNewBrief: boolean): () => string | undefined {
    const { store, runId } = this.#shared.run
    const guidance = (): string[] => store.guidance.of(runId).map(guidanceLine)
    const notes = (): string[] =>
      noteLines(
        store.proposerNotes.of(runId).filter((note) => note.attempt !== number && note.earlierRun === null),
      )
    const told = new Set([...(hasNewBrief ? guidance() : []), ...notes()])
    return () => {
      const others = [...this.#ideas].filter(([other]) => other !== number)
      const news = [
        ...guidance(),
        ...others.map(
          ([other, idea]) => `Attempt ${other}, which is under way beside yours, is trying: ${idea}`,
        ),
        ...notes(),
      ].filter((line) => !told.has(line))
      for (const line of news) told.add(line)
      return news.join('\n') || undefined
    }
  }
}
