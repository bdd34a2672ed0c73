import type { Candidate } from '../../machines/judge/questions.ts'
import type { Helper } from '../../machines/session/facts.ts'
import type { Route } from '../base/ports.ts'
import type { TurnScope } from './scope.ts'

/** `setting` is `same`, `auto` or a model's id. */
export async function routeFor(
  scope: TurnScope,
  role: Helper,
  setting: string,
  job: string,
  signal: AbortSignal,
): Promise<Route> {
  const executor = scope.conversation.caller().route
  if (setting === 'same' || setting === executor.model) return executor
  if (setting !== 'auto')
    return { provider: scope.task.settings.modelRoutes[setting] ?? executor.provider, model: setting }

  const candidates = candidatesFor(scope, role, executor)
  if (candidates.length === 1) return executor
  const { answer } = await scope.decide('route', { role, job, candidates }, signal)
  return answer.isExecutors ? executor : { provider: answer.provider, model: answer.model }
}

/** An extra route counts as paid unless its price is known to be zero. */
function candidatesFor({ task, ledger, ports }: TurnScope, role: Helper, executor: Route): Candidate[] {
  const { modelRoutes, allowPaidModels } = task.settings
  const providers = ports.models.providers()
  const extras = Object.entries(modelRoutes)
    .map(([model, provider]) => ({ provider, model }))
    .filter(
      (route) =>
        route.model !== executor.model && providers.includes(route.provider) && !task.whyNotSpend(route),
    )
  return [executor, ...extras]
    .map((route) => {
      const { provider, model } = route
      const price = task.priceOf(route)
      const weight = ledger.weight(task.workspace, model, role)
      return {
        provider,
        model,
        isExecutors: route === executor,
        weight,
        usd: price && price.input + price.output,
      }
    })
    .filter(({ isExecutors, usd }) => isExecutors || allowPaidModels || usd === 0)
}
