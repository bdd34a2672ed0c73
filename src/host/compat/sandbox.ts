import type { Context } from '@deepseek-ai/cordis'
import type { ConfinedArgv, SandboxPolicy } from '@deepseek-ai/dsh-sandbox'
import { TroupeError } from '../../actors/base/errors.ts'
import { msg } from '../../machines/base/message.ts'
import { serviceFor } from './services.ts'

/** Async because `confine` returns a promise on newer hosts. */
export async function confineArgv(
  ctx: Context,
  argv: string[],
  policy: SandboxPolicy,
): Promise<ConfinedArgv> {
  const sandbox = serviceFor(ctx, 'confined commands')
  if (sandbox !== undefined) return sandbox.confine(argv, policy)
  throw new TroupeError(
    msg`This dsh has no sandbox that Troupe can use, and the run's commands must be confined.`,
    msg`Enable the sandbox and resume the run, or set workspace.sandbox to false and start a new one.`,
  )
}
