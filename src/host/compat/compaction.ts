import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { BasicCompactionEngine } from '@deepseek-ai/dsh-compaction-basic'
import { TroupeError } from '../../actors/base/errors.ts'
import { msg } from '../../machines/base/message.ts'
import { optionalService } from './profile.ts'

type Summarize = BasicCompactionEngine['summarize']
export type Summary = Awaited<ReturnType<Summarize>>

/** Writes a replacement. `native` asks the model for dsh's own summary. */
export type Writer = (native: () => Promise<Summary>) => Promise<Summary> | Summary

export type Compact = (
  agent: Agent,
  span: [number, number],
  writer: Writer,
  signal: AbortSignal,
) => Promise<void>

export async function nativeEngine(): Promise<typeof BasicCompactionEngine | undefined> {
  try {
    const { BasicCompactionEngine: Native } = await import('@deepseek-ai/dsh-compaction-basic')
    return ['compactRegion', 'summarize'].every((method) => method in Native.prototype) ? Native : undefined
  } catch {
    return undefined
  }
}

/**
 * A private instance of dsh's compaction engine, with automatic compaction off. The web profile mounts one
 * engine for each preset, so there is no single one to replace. Those engines still handle `/compact` and
 * overflow.
 */
export function privateCompaction(ctx: Context): Compact {
  const writers = new WeakMap<Agent, Writer>()
  let engine: Promise<BasicCompactionEngine | undefined> | undefined

  async function mount(): Promise<BasicCompactionEngine | undefined> {
    const Native = await nativeEngine()
    if (Native === undefined) return undefined
    class Engine extends Native {
      protected override async summarize(...args: Parameters<Summarize>): Promise<Summary> {
        const native = (): Promise<Summary> => super.summarize(...args)
        return (writers.get(args[1]) ?? native)(native)
      }
    }
    const realm = ctx.isolate('compaction')
    await realm.plugin(Engine, { auto: false })
    return optionalService(realm, 'compaction')
  }

  return async (agent, [first, last], writer, signal) => {
    const mounted = await (engine ??= mount().catch(() => undefined))
    if (mounted === undefined)
      throw new TroupeError(
        msg`This dsh has no compaction engine that Troupe can use.`,
        msg`dsh compacts by itself.`,
      )
    writers.set(agent, writer)
    await mounted.compactRegion(first, last, agent, signal).finally(() => writers.delete(agent))
  }
}
