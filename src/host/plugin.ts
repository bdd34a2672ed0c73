import type { Context } from '@deepseek-ai/cordis'
import { replacedKeysWarning } from '../actors/config/research.ts'
import { checkedSettingsSchema, type CheckedSettings } from '../actors/config/settings.ts'
import { kinds } from '../actors/workflows/table.ts'
import { slashCommand } from './cli/slash-command.ts'
import { serviceFor } from './compat/services.ts'
import { checkHostAtBoot } from './service/doctor-at-boot.ts'
import { TroupeService } from './service/service.ts'
import { warn } from './service/warn.ts'
import { draftEvaluatorTool } from './tools/draft-evaluator.ts'
import { recallTool } from './tools/recall.ts'
import { runTool } from './tools/run-tool.ts'
import { troupeRunsTool } from './tools/troupe-runs.ts'
import { hookTurns } from './turn/hooks.ts'
import { RootTurns } from './turn/root-turns.ts'
import { serveWeb } from './web/serve.ts'
import { hostWorkflows } from './workflows/table.ts'

export const name = 'troupe'

/** Every other service is optional, because dsh waits silently for one that is required and missing. */
export const inject = ['agents', 'llm', 'tools']

/** It never fails, because dsh does not boot with a plugin whose config does. */
export const Config = checkedSettingsSchema

export function apply(ctx: Context, settings: CheckedSettings): void {
  const warning = replacedKeysWarning(settings.research)
  if (warning !== undefined) warn(warning)

  const service = new TroupeService(ctx, settings)
  for (const kind of kinds) ctx.tools.register(runTool(service, kind, hostWorkflows[kind].tool))
  ctx.tools.register(draftEvaluatorTool(service))
  ctx.tools.register(troupeRunsTool(service))
  ctx.tools.register(recallTool(ctx, service))
  // With a broken config no turn is hooked, and a review is refused as every other verb is.
  const roots = settings.problem === undefined ? hookTurns(ctx, service) : new RootTurns(ctx, service.open)
  checkHostAtBoot(ctx)
  ctx.inject(
    ['commands'],
    (scope) => void serviceFor(scope, 'slash command')?.register(slashCommand(ctx, service, roots)),
  )
  serveWeb(ctx, service, roots)
}
