// The checks of arguments that several kinds of run have.
import { msg, type Message } from '../../machines/base/message.ts'
import { priceOf } from '../../machines/base/prices.ts'
import type { Route } from '../base/ports.ts'
import { someOf } from '../base/text.ts'
import {
  budgetArguments,
  limitsOf,
  requireWithin,
  type Budgets,
  type LimitSettings,
} from '../config/limits.ts'
import { findRegistration, requireEvaluatorFiles } from '../work/measuring/plan.ts'
import { matching } from '../workspace/paths.ts'
import { workingFiles, type Repository } from '../workspace/repository.ts'
import { requireRoute } from './access.ts'
import type { ArgumentChecks, CheckingContext } from './contract.ts'

/** `check` runs only if the value was given. */
export function ifGiven<Value>(
  value: Value | undefined,
  check: (value: Value) => Promise<Message | void> | Message | void,
): ArgumentChecks[string] {
  return () => (value === undefined ? undefined : check(value))
}

export function budgetChecks(
  budgets: Budgets,
  limits: LimitSettings,
  routes: Route[],
  { settings, models }: CheckingContext,
): ArgumentChecks {
  const priced = routes.map((route) => ({
    route,
    price: priceOf(route, settings.prices, models.price(route)),
  }))
  const names = Object.keys(budgetArguments) as (keyof Budgets)[]
  return Object.fromEntries(
    names.map((name) => [name, () => void limitsOf(limits, { [name]: budgets[name] }, priced)]),
  )
}

export function routeChecks(name: string, routes: Route[], { models }: CheckingContext): ArgumentChecks {
  return Object.fromEntries(
    routes.map((route, index) => [`${name}.${index}`, () => requireRoute(models, route)]),
  )
}

export function evaluatorChecks(
  { evaluator_id, timeout_ms }: { evaluator_id?: string; timeout_ms?: number },
  { settings: { research }, repository }: CheckingContext,
): ArgumentChecks {
  return {
    evaluator_id: ifGiven(evaluator_id, async (id) => {
      const registration = findRegistration(research, id)
      if (repository !== undefined) await requireEvaluatorFiles(repository, registration)
    }),
    timeout_ms: () => requireWithin('timeout_ms', timeout_ms, research.maxTimeoutMs, 'research.maxTimeoutMs'),
  }
}

/** Such a glob may be meant for files that an agent will add, so it is no error. */
export async function unmatchedGlobs(
  globs: string[],
  repository: Repository | undefined,
): Promise<Message | undefined> {
  if (repository === undefined || globs.length === 0) return undefined
  const files = await workingFiles(repository)
  const unmatched = globs.filter((glob) => !files.some(matching([glob.replace(/^!/, '')])))
  if (unmatched.length === 0) return undefined
  return msg`No file matches ${someOf(unmatched)}. Paths start at the repository's root.`
}
