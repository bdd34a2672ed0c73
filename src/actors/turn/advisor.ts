import { duration } from '../../machines/base/amounts.ts'
import { english, msg } from '../../machines/base/message.ts'
import type { Trouble } from '../../machines/turn/evidence.ts'
import { clip, oneLine } from '../base/text.ts'
import { advisorBrief } from './briefs.ts'
import { takeChange } from './review.ts'
import { routeFor } from './routes.ts'
import type { TurnScope } from './scope.ts'

const adviceChars = 8000

export async function consult(scope: TurnScope, trouble: Trouble, signal: AbortSignal): Promise<void> {
  const { task, ports, conversation } = scope
  const { advisorModel, advisorTimeoutMs } = task.settings
  const route = await routeFor(scope, 'advisor', advisorModel, scope.request(), signal)
  const refusal = task.whyNotSpend(route)
  if (refusal !== undefined) return task.note('advisor', msg`Not consulted. ${refusal}`)

  const brief = await advisorBrief(scope, await takeChange(scope, signal), trouble)
  const timeout = AbortSignal.timeout(advisorTimeoutMs)
  task.countRequest('advisor', route)
  const { text, usage, error } = await ports.models.complete(route, brief, AbortSignal.any([signal, timeout]))
  if (usage !== undefined) task.addUsage('advisor', route, usage)
  signal.throwIfAborted()
  if (error !== undefined || text.trim() === '') {
    const cause = timeout.aborted
      ? msg`it took over ${duration(advisorTimeoutMs)}`
      : error === undefined
        ? msg`its answer was empty`
        : oneLine(error, 300)
    return task.note('advisor', msg`${route.model} gave no advice: ${cause}`)
  }

  const advice = clip(text.trim(), adviceChars)
  const occasion =
    trouble.kind === 'failing' ? msg`why ${trouble.test} keeps failing` : msg`the lack of progress`
  scope.addFact({ kind: 'report', role: 'advisor', model: route.model, text: advice })
  task.note('advisor', msg`${route.model}, on ${occasion}: ${advice}`)
  conversation.tell(
    `An advisor was asked about ${english(occasion)}. It could run nothing, so treat this as a hypothesis to test.\n\n${advice}`,
  )
}
