import type { Context } from '@deepseek-ai/cordis'
import type { Session } from '@deepseek-ai/dsh-session'
import type { SandboxMode } from '../../actors/base/ports.ts'
import { serviceFor } from './services.ts'

interface Policy {
  mode: SandboxMode
  workspaceRoot?: string
  additionalWritableRoots?: readonly string[]
}

/**
 * Newer hosts let a session change its working directory, while `header.cwd` stays the one that it began in.
 */
export function directoryOf(ctx: Context, session: Session): string {
  return serviceFor(ctx, 'moved sessions')?.get(session) ?? session.header.cwd ?? process.cwd()
}

/**
 * On some hosts the writable folders follow the working directory and on others they do not, so they are read
 * from the sandbox policy.
 */
export function boundaryOf(ctx: Context, session: Session): { mode: SandboxMode; roots: string[] } {
  // A host with no sandbox policy confines none of its agents.
  if (ctx.get('sandboxPolicy') === undefined) return { mode: 'danger-full-access', roots: [] }
  const policy: Policy = serviceFor(ctx, 'session rights')?.resolve({ session }) ?? { mode: 'read-only' }
  const { mode, workspaceRoot = session.header.cwd ?? process.cwd(), additionalWritableRoots = [] } = policy
  return { mode, roots: [workspaceRoot, ...additionalWritableRoots] }
}
