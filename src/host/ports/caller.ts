import { existsSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Caller, Route } from '../../actors/ports.ts'
import { isInside } from '../../actors/workspace/files.ts'

export function callerOf(ctx: Context, agent: Agent): Caller {
  const cwd = real(agent.session.header.cwd ?? process.cwd())
  // A host with no sandbox policy confines none of its agents.
  const sandboxMode =
    ctx.get('sandboxPolicy')?.resolve({ session: agent.session }).mode ?? 'danger-full-access'
  const writable = sandboxMode === 'workspace-write' ? [cwd, real('/tmp'), real(tmpdir())] : []
  return {
    cwd,
    route: routeOf(agent),
    rights: { sandboxMode, preset: ctx.get('agentPresets')?.composedPreset(agent.ctx) },
    mayWrite: (path) => sandboxMode === 'danger-full-access' || writable.some((root) => isInside(root, path)),
  }
}

/** The latest request knows of a model switch in the page; the agent's options do not. */
export function routeOf({ session, options }: Agent): Route {
  const config = session.requestHeader()?.config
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
