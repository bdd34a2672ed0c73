// A person who starts a run outside any session.
import type { Context } from '@deepseek-ai/cordis'
import type { Caller, Route } from '../../actors/base/ports.ts'
import { optionalService } from '../compat/profile.ts'

export function defaultRoute(ctx: Context): Route {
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

/** A run from the page or the CLI gets the rights that a new session in that folder would. */
export function personIn(ctx: Context, cwd: string): Caller {
  const sandboxMode = ctx.get('sandboxPolicy')?.resolve().mode ?? 'danger-full-access'
  return { cwd, route: defaultRoute(ctx), rights: { sandboxMode }, mayWrite: () => true }
}
