// Starting runs, and what the forms for that need.
import type { Context } from '@deepseek-ai/cordis'
import * as z from 'zod'
import type { Route } from '../../actors/base/ports.ts'
import { kinds, loadWorkflow, type Kind } from '../../actors/workflows/table.ts'
import { optionalService } from '../compat/profile.ts'
import { defaultRoute, personIn } from './caller.ts'
import { formOf } from './evaluators.ts'
import { handler, type HandlerContext } from './handler.ts'
import { folder } from './inputs.ts'

const kindSchema = z.enum(kinds)

/** A request from the page must name its repository, since it comes from no session. */
export const pageRequestSchema = z.looseObject({ repository: folder })

export async function startRun(
  kind: Kind,
  request: z.output<typeof pageRequestSchema>,
  { ctx, troupe, attachJob }: HandlerContext,
): Promise<{ id: string }> {
  const run = await troupe.start(kind, request, personIn(ctx, request.repository))
  attachJob(run)
  return { id: run.id }
}

async function routesOf({ llm }: Context): Promise<(Route & { efforts: string[] })[]> {
  const lists = await Promise.all(llm.listProviders().map(({ id }) => llm.listModels(id).catch(() => [])))
  const described = lists.flat().map(async ({ provider, id: model }) => {
    const info = await llm.resolveModelInfo(provider, model).catch(() => undefined)
    return { provider, model, efforts: info?.reasoning?.efforts.map(({ id }) => id) ?? [] }
  })
  return Promise.all(described)
}

export const startHandlers = {
  /** The config's evaluators are only named: their arguments may hold secrets. */
  options: handler(z.strictObject({}), async (_, { ctx, troupe: { preferences } }) => {
    const { arena, research } = preferences.settings
    const workspaces = optionalService<{ list(): { path: string }[] }>(ctx, 'workspaceRegistry')?.list() ?? []
    return {
      routes: await routesOf(ctx),
      defaultRoute: defaultRoute(ctx),
      workspaces: workspaces.map(({ path }) => path),
      contestants: arena.contestants,
      checks: arena.checks,
      attempts: research.defaultMaxExperiments,
      evaluators: research.evaluatorRegistrations.map(({ id, metricName, metricDirection }) => ({
        id,
        metricName,
        metricDirection,
      })),
      editable: preferences.evaluators().map(formOf),
    }
  }),

  /** What stands in the way of a start, by argument. */
  problems: handler(z.strictObject({ kind: kindSchema, request: z.unknown() }), async ({ kind, request }) => {
    const { requestSchema } = await loadWorkflow(kind)
    const { error } = requestSchema.extend(pageRequestSchema.shape).safeParse(request)
    return (error?.issues ?? []).map(({ path, message }) => ({ path: path.join('.'), message }))
  }),

  start: handler(
    z.strictObject({ kind: kindSchema, request: pageRequestSchema }),
    ({ kind, request }, context) => startRun(kind, request, context),
  ),
}
