// Starting runs, and registering evaluators.
import { isAbsolute } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { z } from 'zod'
import { commandLineSchema, showCommand } from '../../actors/base/command-line.ts'
import { expandHome } from '../../actors/base/files.ts'
import type { Caller, Route } from '../../actors/base/ports.ts'
import type { Registration } from '../../actors/config/evaluator.ts'
import type { RunHandle } from '../../actors/runtime/supervisor.ts'
import { matchRequestSchema } from '../../actors/workflows/arena/request.ts'
import { researchRequestSchema } from '../../actors/workflows/research/request.ts'
import { optionalService } from '../compat/profile.ts'
import { handler, type HandlerContext } from './handler.ts'

const folder = z
  .string()
  .trim()
  .transform((path) => expandHome(path.replace(/^"(.*)"$/, '$1')))
  .refine(isAbsolute, "Give the folder's whole path.")

const requests = {
  arena: matchRequestSchema.extend({ repository: folder }),
  research: researchRequestSchema.extend({ repository: folder }),
}

/** Commands come as lines, since that is how people type them. The rest is checked as a registration. */
const evaluatorForm = z.looseObject({ command: commandLineSchema, gates: z.array(commandLineSchema) })

function defaultRoute(ctx: Context): Route {
  type Selection = { provider: string; model: string; reasoningEffort?: string }
  const selection = optionalService<{ currentSelection(): Selection }>(
    ctx,
    'agentDefaultModel',
  )?.currentSelection()
  return {
    provider: selection?.provider ?? ctx.llm.listProviders()[0]?.id ?? '',
    model: selection?.model ?? '',
    effort: selection?.reasoningEffort,
  }
}

/** A run from the page gets the rights that a new session in that folder would. */
function personIn(ctx: Context, cwd: string): Caller {
  const sandboxMode = ctx.get('sandboxPolicy')?.resolve().mode ?? 'danger-full-access'
  return { cwd, route: defaultRoute(ctx), rights: { sandboxMode }, mayWrite: () => true }
}

function started(run: RunHandle, { service, troupe }: HandlerContext): { id: string } {
  service.attachJob(troupe, run)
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

function formOf({
  id,
  command,
  args,
  gates,
  metricName,
  metricDirection,
  metricParserVersion,
  evaluatorFiles,
}: Registration) {
  const lines = gates.map((gate) => showCommand([gate.command, ...gate.args]))
  return {
    id,
    command: showCommand([command, ...args]),
    gates: lines,
    metricName,
    metricDirection,
    metricParserVersion,
    evaluatorFiles,
  }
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
  problems: handler(
    z.strictObject({ kind: z.enum(['arena', 'research']), request: z.unknown() }),
    ({ kind, request }) =>
      (requests[kind].safeParse(request).error?.issues ?? []).map(({ path, message }) => ({
        path: path.join('.'),
        message,
      })),
  ),

  startMatch: handler(requests.arena, async (request, context) =>
    started(await context.troupe.startMatch(request, personIn(context.ctx, request.repository)), context),
  ),

  startResearch: handler(requests.research, async (request, context) =>
    started(await context.troupe.startResearch(request, personIn(context.ctx, request.repository)), context),
  ),

  register: handler(evaluatorForm, ({ command: [command, ...args], gates, ...rest }, { troupe }) => {
    const commands = gates.map(([gate, ...gateArgs]) => ({ command: gate, args: gateArgs }))
    return troupe.preferences.register({ ...rest, command, args, gates: commands }).id
  }),

  unregister: handler(z.strictObject({ id: z.string() }), ({ id }, { troupe }) =>
    troupe.preferences.unregister(id),
  ),

  check: handler(
    z.strictObject({ id: z.string(), repository: folder }),
    ({ id, repository }, { ctx, troupe, signal }) => troupe.check(id, personIn(ctx, repository), signal),
  ),
}
