import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import type { ArenaSettings } from '../../../actors/config/arena.ts'
import { matchRequestSchema } from '../../../actors/workflows/arena/request.ts'
import type { TroupeService } from '../../service/service.ts'
import { runTool } from '../../tools/run-tool.ts'

export function arenaTool(service: TroupeService): ToolDefinition {
  return runTool(service, {
    name: 'arena',
    kind: 'arena',
    description: describe(service.settings.arena),
    requestSchema: matchRequestSchema,
    start: (troupe, request, caller) => troupe.startMatch(request, caller),
  })
}

function describe({ contestants, checks }: ArenaSettings): string {
  return [
    "Gives one task to several models, each in its own git worktree, and scores their work by the repository's checks.",
    'The working tree is not changed: a person applies the result. A new match needs objective, contestants and checks.',
    contestants && `The default contestants are ${contestants.map(({ model }) => model).join(', ')}.`,
    checks && `The default checks are ${checks.map(({ command }) => `\`${command}\``).join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ')
}
