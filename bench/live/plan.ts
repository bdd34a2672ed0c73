// What every case in one output folder has in common.
import { z } from 'zod'
import { TroupeError } from '../../src/actors/base/errors.ts'
import { turnSettingsSchema } from '../../src/actors/config/turn.ts'
import { priceOf, priceSchema } from '../../src/machines/base/prices.ts'

export const armNames = ['single', 'subagents', 'troupe-local', 'troupe-jev'] as const
export type Arm = (typeof armNames)[number]

const armsOwn = ['mode', 'apiKey', 'adaptiveEffort']

export const configSchema = z.strictObject({
  prices: z.record(z.string(), priceSchema).default({}),
  turn: z
    .record(z.string(), z.unknown())
    .default({})
    .superRefine((turn, context) => {
      for (const key of armsOwn) if (key in turn) context.addIssue(`The arms set ${key}. Leave it out.`)
      const { error } = turnSettingsSchema.safeParse(turn)
      if (error) context.addIssue(z.prettifyError(error))
    }),
})

export const planSchema = configSchema.extend({
  provider: z.string(),
  model: z.string(),
  /** `default` is for a model that has no levels. */
  effort: z.string(),
  maxUsd: z.number(),
  maxRequests: z.number(),
  maxMinutes: z.number(),
})
export type Plan = z.infer<typeof planSchema>

export function requirePrice(plan: Plan, route: { provider: string; model: string }): void {
  if (priceOf(route, plan.prices) !== null) return
  throw new TroupeError(
    `${route.model} has no known price, so its spend cannot be capped.`,
    'Give it under `prices` in the --config file.',
  )
}
