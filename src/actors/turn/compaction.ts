import { counted } from '../../machines/base/amounts.ts'
import { msg } from '../../machines/base/message.ts'
import {
  compose,
  rank,
  shortlist,
  standingIn,
  standingSection,
  standingShare,
  usersWords,
} from '../../machines/selection/select.ts'
import { charsPerToken, tokensOf, type Step } from '../../machines/session/step.ts'
import { cutOf, tokensIn, type Cut } from '../../machines/turn/cut.ts'
import type { ShrinkMethod } from '../../machines/turn/features.ts'
import type { Load } from '../../machines/turn/pressure.ts'
import type { Look, Shrunk } from '../../machines/turn/setup.ts'
import {
  isTailBulky,
  paysBack,
  planShrink,
  retainedTokens,
  type ShrinkPlan,
} from '../../machines/turn/shrink.ts'
import { reasonOf } from '../base/errors.ts'
import { shortened } from '../base/text.ts'
import type { Replacement } from '../store/task-log.ts'
import { archiveSteps, checkpointKeyIn, messagesOf, stepsOf, summarizedIn } from './archiving.ts'
import type { TurnScope } from './scope.ts'

const shortlisted = 48
const recallHint =
  'The steps that this summarizes are archived. The `recall` tool finds them by `query`, verbatim.'

export function survey(scope: TurnScope, methods: ShrinkMethod[]): Look {
  const { task, conversation, store } = scope
  const { load, old, tail } = cut(scope)
  const sizes = {
    load,
    oldTokens: tokensIn(old),
    tailTokens: tokensIn(tail),
    wordTokens: tokensOf(usersWords(messagesOf(store, task.sessionId, old))),
    price: task.priceOf(conversation.caller().route),
  }
  const shrink = planShrink(sizes, task.settings, methods)
  if (shrink === null)
    task.note('compaction', msg`At ${counted(load.tokens, 'token')}, too little could be removed.`)
  return { load, shrink, hasBulkyTail: isTailBulky(sizes, task.settings) }
}

export async function estimateWork(
  { task, decide, evidence, request }: TurnScope,
  shrink: ShrinkPlan,
  signal: AbortSignal,
): Promise<number> {
  const ask = { request: request(), requestsSoFar: evidence.requests, evidence: evidence.digest() }
  const { answer } = await decide('remainingWork', ask, signal)
  const payback =
    shrink.breakEven === null
      ? msg`never pays back`
      : msg`pays back after ${counted(shrink.breakEven, 'request')}`
  task.note(
    'compaction',
    msg`${paysBack(shrink, answer) ? msg`Now` : msg`Later`}: a replacement ${payback}, with about ${answer} to go.`,
  )
  return answer
}

export async function select(
  scope: TurnScope,
  { budgetTokens }: ShrinkPlan,
  signal: AbortSignal,
): Promise<Shrunk> {
  const { decide, conversation } = scope
  const { load, head, old, tail } = cut(scope)
  const opening = stepsOf(head).flatMap((step) => (step.kind === 'user' ? [step.text] : []))
  const ranking = rank({
    task: [...new Set([...opening, scope.request()])].join('\n\n'),
    ...archive(scope, { head, old, tail }),
  })
  const { answer } = await decide('relevance', shortlist(ranking, shortlisted), signal)
  const { text, kept, archived } = compose(ranking, budgetTokens, new Map(Object.entries(answer ?? {})))
  const outcome = { method: 'selection' as const, tokensBefore: load.tokens, kept, archived }
  return replace(scope, outcome, () => conversation.replace(old, text, signal), signal)
}

export async function summarize(
  scope: TurnScope,
  { budgetTokens }: ShrinkPlan,
  signal: AbortSignal,
): Promise<Shrunk> {
  const { task, conversation } = scope
  const { load, head, old, tail } = cut(scope)
  const { route } = conversation.caller()
  const refusal = task.whyNotSpend(route)
  if (refusal !== undefined) {
    task.note('compaction', msg`No summary was made. ${refusal}`)
    return { load, isReplaced: false }
  }
  const steps = archive(scope, { head, old, tail })
  const words = usersWords(steps.old)
  const room = (budgetTokens * charsPerToken - words.length) * standingShare
  const standing = standingSection(standingIn(steps.old, steps.tail), room).lines.join('\n')
  const appendix = [words, standing, recallHint].filter(Boolean).join('\n\n')
  const outcome = {
    method: 'summary' as const,
    tokensBefore: load.tokens,
    kept: [],
    archived: steps.old.length,
  }
  task.countRequest('summarizer', route)
  const work = (): Promise<void> =>
    conversation.summarize(old, appendix, (usage) => task.addUsage('summarizer', route, usage), signal)
  return replace(scope, outcome, work, signal)
}

/** Returns every step that the checkpoint will stand for, and those that follow it. */
function archive({ store, task }: TurnScope, { head, old, tail }: Cut): { old: Step[]; tail: Step[] } {
  const { sessionId } = task
  const reports = store.sessions.defects(sessionId).map(({ report }) => report)
  // A review's note is an instruction only for as long as its defects are open.
  function marked(step: Step): Step {
    const at = step.kind === 'note' ? reports.findIndex((report) => step.text.endsWith(report)) : -1
    return at < 0
      ? step
      : { kind: 'instruction', id: step.id, subject: 'defects', name: `${at}`, text: step.text }
  }
  const isInstruction = (step: Step): boolean => marked(step).kind === 'instruction'
  const summarized = summarizedIn(head, store.archive.steps(sessionId, 0), isInstruction)
  return {
    old: archiveSteps(store, sessionId, [...summarized, ...old]).map(marked),
    tail: stepsOf(tail, store.archive.lastId(sessionId) + 1).map(marked),
  }
}

function cut({ conversation, task }: TurnScope): Cut & { load: Load } {
  const { load, exchanges } = conversation.read()
  return { load, ...cutOf(exchanges, retainedTokens(load, task.settings)) }
}

/**
 * A failed replacement leaves the context unchanged, so the failure is only recorded and the turn goes on.
 */
async function replace(
  { task, conversation, store }: TurnScope,
  outcome: Omit<Replacement, 'type' | 'tokensAfter'>,
  work: () => Promise<void>,
  signal: AbortSignal,
): Promise<Shrunk> {
  const failure = await work().then(() => undefined, reasonOf)
  signal.throwIfAborted()
  const { load, exchanges } = conversation.read()
  const key = failure === undefined ? checkpointKeyIn(exchanges) : undefined
  if (key !== undefined) store.archive.addCheckpoint(task.sessionId, key)
  if (failure === undefined) task.record({ type: 'replacement', ...outcome, tokensAfter: load.tokens })
  else
    task.note(
      'compaction',
      outcome.method === 'summary'
        ? msg`The summary failed: ${shortened(failure, 300)}`
        : msg`The selection failed: ${shortened(failure, 300)}`,
    )
  return { load, isReplaced: failure === undefined }
}
