import { resolve } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'

/** A service that dsh's published types do not declare, or that only some hosts have. */
export function optionalService<Service>(ctx: Context, name: string): Service | undefined {
  return ctx.get(name) as Service | undefined
}

export async function whenBooted(ctx: Context): Promise<void> {
  await optionalService<{ await?(): Promise<void> }>(ctx, 'loader')?.await?.()
  // dsh announces its address when the same promise settles, and should not wait for Troupe to do so.
  await nextTurn()
}

export function isWeb(ctx: Context): boolean {
  return optionalService(ctx, 'webServer') !== undefined
}

export function isHeadless(ctx: Context): boolean {
  return optionalService(ctx, 'headlessStartup') !== undefined
}

export function patchFiles(): string[] {
  const { patch = [] } = parseArgs({
    options: { patch: { type: 'string', multiple: true } },
    strict: false,
  }).values
  return patch.filter((path) => typeof path === 'string').map((path) => resolve(path))
}
