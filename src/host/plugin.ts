import type { Context } from '@deepseek-ai/cordis'
import { replacedKeysWarning } from '../actors/research/settings.ts'
import { settingsSchema, type Settings } from '../actors/settings.ts'
import { serviceFor } from './compat/services.ts'
import { checkHostAtBoot } from './doctor-at-boot.ts'
import { TroupeService } from './service.ts'
import { slashCommand } from './slash-command.ts'
import { arenaTool } from './tools/arena.ts'
import { autoresearchTool } from './tools/autoresearch.ts'
import { recallTool } from './tools/recall.ts'
import { troupeRunsTool } from './tools/troupe-runs.ts'
import { hookTurns } from './turn/hooks.ts'
import { warn } from './warn.ts'
import { serveWeb } from './web/serve.ts'

export const name = 'troupe'

/** Every other service is optional, because dsh waits silently for one that is required and missing. */
export const inject = ['agents', 'llm', 'tools']

export const Config = settingsSchema

export function apply(ctx: Context, settings: Settings): void {
  const warning = replacedKeysWarning(settings.research)
  if (warning !== undefined) warn(warning)

  const service = new TroupeService(ctx, settings)
  ctx.tools.register(autoresearchTool(service))
  ctx.tools.register(arenaTool(service))
  ctx.tools.register(troupeRunsTool(service))
  ctx.tools.register(recallTool(service))
  hookTurns(ctx, service)
  checkHostAtBoot(ctx)
  ctx.inject(
    ['commands'],
    (scope) => void serviceFor(scope, 'slash command')?.register(slashCommand(ctx, service)),
  )
  serveWeb(ctx, service)
}
