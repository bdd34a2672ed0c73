import { amounts } from './amounts.ts'
import { arena } from './arena.ts'
import { commands } from './commands.ts'
import { host } from './host.ts'
import { input } from './input.ts'
import { measuring } from './measuring.ts'
import { research } from './research.ts'
import { runs } from './runs.ts'
import { metrics } from './metrics.ts'
import { setup } from './setup.ts'
import { turn } from './turn.ts'
import { workspace } from './workspace.ts'

/** Each of the server's messages, by its code. */
export const chinese: Record<string, string> = {
  ...amounts,
  ...arena,
  ...commands,
  ...host,
  ...input,
  ...measuring,
  ...research,
  ...runs,
  ...metrics,
  ...setup,
  ...turn,
  ...workspace,
}
