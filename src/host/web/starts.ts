// Starting runs, and what the forms for that need.
import * as z from 'zod'
import { problemsIn } from '../../actors/base/problems.ts'
import { readRunSpec } from '../../actors/runtime/run-spec.ts'
import { kinds, type Kind } from '../../actors/workflows/table.ts'
import { optionalService } from '../compat/profile.ts'
import { defaultRoute, personIn } from '../ports/person.ts'
import { formOf } from './evaluators.ts'
import { handler, type HandlerContext } from './handler.ts'
import { folder, runId } from './inputs.ts'
import { modelOffer } from './model-offer.ts'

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

export const startHandlers = {
  /** The config's evaluators are only named: their arguments may hold secrets. */
  options: handler(z.strictObject({}), async (_, { ctx, troupe: { preferences } }) => {
    const { arena, research } = preferences.settings
    const workspaces = optionalService<{ list(): { path: string }[] }>(ctx, 'workspaceRegistry')?.list() ?? []
    return {
      ...(await modelOffer(ctx)),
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
  problems: handler(
    z.strictObject({ kind: kindSchema, request: z.looseObject({}), withWarnings: z.boolean().optional() }),
    async ({ kind, request, withWarnings }, { ctx, troupe }) => {
      const { data: repository, error } = folder.safeParse(request.repository, { reportInput: true })
      const found = await troupe.problems(kind, { ...request, repository }, personIn(ctx, repository ?? '.'))
      return [
        ...problemsIn(error, 'repository'),
        ...found.filter(({ isWarning }) => withWarnings || !isWarning),
      ]
    },
  ),

  /** What a run was started with, to start another like it. */
  request: handler(runId, ({ id }, { troupe }) => {
    const spec = readRunSpec(troupe.catalog.row(id).spec)
    return { ...spec.arguments, repository: spec.workspace.repository.root } as Record<string, unknown>
  }),

  start: handler(
    z.strictObject({ kind: kindSchema, request: pageRequestSchema }),
    ({ kind, request }, context) => startRun(kind, request, context),
  ),
}
