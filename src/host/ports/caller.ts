import { existsSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { isInside } from '../../actors/base/files.ts'
import type { Caller, Route } from '../../actors/base/ports.ts'
import { boundaryOf, directoryOf } from '../compat/directory.ts'
import { currentSelection } from '../compat/selection.ts'
import { serviceFor } from '../compat/services.ts'

export function callerOf(ctx: Context, agent: Agent): Caller {
  const cwd = real(directoryOf(ctx, agent.session))
  const { mode: sandboxMode, roots } = boundaryOf(ctx, agent.session)
  const writable = sandboxMode === 'workspace-write' ? [...roots, '/tmp', tmpdir()].map(real) : []
  return {
    cwd,
    route: routeOf(agent),
    rights: { sandboxMode, preset: serviceFor(ctx, 'presets')?.composedPreset(agent.ctx) },
    mayWrite: (path) => sandboxMode === 'danger-full-access' || writable.some((root) => isInside(root, path)),
  }
}

/**
 * Prefers the latest request's config, because the agent's options do not reflect a model switch in the web
 * page.
 */
export function routeOf(agent: Agent): Route {
  const { session, options } = agent
  const config = session.requestHeader()?.config ?? currentSelection(agent)
  return {
    provider: config?.provider ?? options.provider ?? '',
    model: config?.model ?? options.model ?? '',
    effort: config?.reasoningEffort,
    maxTokens: options.maxTokens,
  }
}

function real(path: string): string {
  return existsSync(path) ? realpathSync(path) : path
}
