import { readFileSync } from 'node:fs'
import { findPackageJSON } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'
import * as z from 'zod'
import type { Feature, HostRecord } from '../../actors/runs/doctor/host-record.ts'
import { english } from '../../machines/base/message.ts'
import { defaultRoute } from '../ports/person.ts'
import { nativeEngine } from './compaction.ts'
import { onlyRunVariable } from './launch.ts'
import { hostPrices } from './prices.ts'
import { isHeadless, isWeb, patchFiles } from './profile.ts'
import { explainLack, lackOf, needs, remedyFor, updateRemedy, type FeatureName } from './services.ts'

/** Probes which features the running dsh supports. */
export async function surveyHost(ctx: Context): Promise<HostRecord> {
  const features = (Object.keys(needs) as FeatureName[]).map((name) => featureOf(ctx, name))
  return {
    version: hostVersion(),
    node: process.version,
    profile:
      onlyRunVariable in process.env ? 'cli' : isWeb(ctx) ? 'web' : isHeadless(ctx) ? 'headless' : 'custom',
    seenAt: new Date().toISOString(),
    features: [...features, await compactionFeature()],
    defaultModel: await defaultModelOf(ctx),
    patchFiles: patchFiles(),
  }
}

async function defaultModelOf(ctx: Context): Promise<HostRecord['defaultModel']> {
  if (lackOf(ctx, 'provider list') !== undefined) return undefined
  const { provider, model } = defaultRoute(ctx)
  return model === '' ? undefined : { provider, model, price: (await hostPrices(ctx))({ provider, model }) }
}

function featureOf(ctx: Context, name: FeatureName): Feature {
  const need = needs[name]
  const lack = lackOf(ctx, name)
  if (lack === undefined)
    return { name, isOn: true, why: `dsh has ${need.service}.${need.methods.join(' and ')}.`, remedy: null }
  if (lack === need.service && 'onlyIn' in need)
    return {
      name,
      isOn: false,
      why: `It exists only in ${need.onlyIn}. Here ${english(need.loss)}.`,
      remedy: null,
    }
  return { name, isOn: false, why: english(explainLack(ctx, name)), remedy: english(remedyFor(ctx, name)) }
}

async function compactionFeature(): Promise<Feature> {
  const name = 'context replacement'
  if (await nativeEngine())
    return { name, isOn: true, why: "dsh's compaction engine has compactRegion.", remedy: null }
  const why = 'This dsh has no compaction engine that Troupe can use. Without it, dsh compacts by itself.'
  return { name, isOn: false, why, remedy: english(updateRemedy) }
}

/** dsh's packages share one version. It is only displayed: features are detected by probing. */
function hostVersion(): string | null {
  try {
    const manifest = readFileSync(findPackageJSON('@deepseek-ai/dsh-llm', import.meta.url) ?? '', 'utf8')
    return z.object({ version: z.string() }).parse(JSON.parse(manifest)).version
  } catch {
    return null
  }
}
