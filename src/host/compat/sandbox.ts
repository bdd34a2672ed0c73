import type { Context } from '@deepseek-ai/cordis'
import type { ConfinedArgv, SandboxPolicy } from '@deepseek-ai/dsh-sandbox'
import { TroupeError } from '../../actors/errors.ts'
import { serviceFor } from './services.ts'

/** Newer hosts answer with a promise. Taken for the answer, it would let the command run unconfined. */
export function confineArgv(ctx: Context, argv: string[], policy: SandboxPolicy): ConfinedArgv {
  const confined = serviceFor(ctx, 'confined commands')?.confine(argv, policy)
  if (confined instanceof Promise) confined.catch(() => undefined)
  else if (confined !== undefined) return confined
  throw new TroupeError(
    "This dsh has no sandbox that Troupe can use, and the run's commands must be confined.",
    'Enable the sandbox and resume the run, or set workspace.sandbox to false and start a new one.',
  )
}
