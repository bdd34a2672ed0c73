import { english, joined, msg, type Message } from '../../machines/base/message.ts'
import type { Proposal } from '../../machines/judge/questions.ts'
import type { Features } from '../../machines/turn/features.ts'
import { oneLine } from '../base/text.ts'
import { routeFor } from './routes.ts'
import type { TurnScope } from './scope.ts'

/** Returns the refusal, for the executor to read, or null. */
export async function weigh(
  scope: TurnScope,
  mode: Features['delegation'],
  proposal: Proposal,
  signal: AbortSignal,
): Promise<string | null> {
  if (mode === 'untouched') return null
  const { task, subagents, conversation } = scope
  const job = `"${oneLine(proposal.prompt, 80)}"`
  const executor = conversation.caller().route
  const refusal =
    (mode === 'refused' ? msg`This session runs as a single agent. Do the job yourself.` : undefined) ??
    subagents.whyNoChild(task, executor) ??
    (mode === 'judged' ? await objection(scope, proposal, signal) : undefined)
  if (refusal !== undefined) {
    task.note('delegation', msg`Refused ${job}. ${refusal}`)
    return `No child was started. ${english(refusal)}`
  }
  const route =
    mode === 'judged' ? await routeFor(scope, 'worker', 'auto', proposal.prompt, signal) : executor
  subagents.grant(task, proposal, route.model === executor.model ? null : route)
  task.note('delegation', msg`Allowed ${job}, on ${route.model}.`)
  return null
}

async function objection(
  { task, store, decide, evidence, request }: TurnScope,
  proposal: Proposal,
  signal: AbortSignal,
): Promise<Message | undefined> {
  const earlier = store.delegations.of(task.id).map(({ prompt }) => prompt)
  const { answer, why } = await decide(
    'delegation',
    { request: request(), proposal, earlier, changed: [...evidence.changed.keys()] },
    signal,
  )
  return answer === null ? undefined : joined([why, answer])
}
