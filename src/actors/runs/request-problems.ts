import type * as z from 'zod'
import { joined } from '../../machines/base/message.ts'
import { reasonOf, TroupeError } from '../base/errors.ts'
import { problemsIn, type Problem } from '../base/problems.ts'
import { gitSettingsOf } from '../config/limits.ts'
import { repositoryFor } from '../workflows/access.ts'
import type { ArgumentChecks, PlanningContext } from '../workflows/contract.ts'
import type { AnyWorkflow } from '../workflows/table.ts'
import { settledHead, type Repository } from '../workspace/repository.ts'

/** What stands in the way of a start, by argument. It changes nothing, and is quick enough to follow typing. */
export async function requestProblems(
  workflow: AnyWorkflow,
  request: Record<string, unknown>,
  general: PlanningContext,
  /** Adds the repository's own setup. `refusal` says that a person has yet to agree to it. */
  prepare: (valid: object) => Promise<{ context: PlanningContext; refusal?: TroupeError }>,
): Promise<Problem[]> {
  const { requestSchema } = workflow
  const problems = problemsIn(requestSchema.safeParse(request, { reportInput: true }).error)
  const schemas = Object.entries<z.ZodType>(requestSchema.shape)
  const valid = Object.fromEntries(
    schemas.map(([name, schema]) => [name, schema.safeParse(request[name]).data]),
  )

  let repository: Repository | undefined
  let context = general
  async function findUsable(): Promise<void> {
    if (typeof valid.repository !== 'string') return
    repository = await repositoryFor(
      context.caller,
      valid.repository,
      gitSettingsOf(workflow.limitsIn(context.settings)),
    )
    await settledHead(repository)
    const prepared = await prepare(valid)
    context = prepared.context
    if (prepared.refusal) throw prepared.refusal
  }
  problems.push(...(await outcomeOf('repository', findUsable)))

  const checks = Object.entries(workflow.argumentChecks(valid, { ...context, repository }))
  const outcomes = await Promise.all(checks.map(([path, check]) => outcomeOf(path, check)))
  return [...problems, ...outcomes.flat()]
}

async function outcomeOf(path: string, check: ArgumentChecks[string]): Promise<Problem[]> {
  try {
    const message = await check()
    return message ? [{ path, message, isWarning: true }] : []
  } catch (error) {
    return [{ path, message: joined([reasonOf(error), error instanceof TroupeError && error.remedy]) }]
  }
}
