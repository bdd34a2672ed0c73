import type { ArenaSettings } from '../../../actors/config/arena.ts'
import { matchRequestSchema } from '../../../actors/workflows/arena/request.ts'
import type { RunTool } from '../contract.ts'

export const arenaTool: RunTool = {
  name: 'arena',
  describe: ({ arena }) => describe(arena),
  requestSchema: matchRequestSchema,
  baseWaitMs: 15_000,
}

function describe({ contestants, checks }: ArenaSettings): string {
  return [
    "Gives one task to several models, each in its own git worktree, and scores their work by the repository's checks and by each other's tests.",
    'The working tree is not changed: a person applies the result. A new match needs objective, contestants and checks.',
    contestants && `The default contestants are ${contestants.map(({ model }) => model).join(', ')}.`,
    checks && `The default checks are ${checks.map(({ command }) => `\`${command}\``).join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ')
}
