// An evaluator's limits as people type them, such as `peak_mb=100` under "at most".
import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import type { Amount, Limits } from '../../machines/measuring/limits.ts'
import { refuse } from '../base/problems.ts'

type Side = 'min' | 'max'

export const limitLineSchema = z.string().transform((line, context): [string, Amount] => {
  const { name, share, number } =
    /^\s*(?<name>.*?[^\s<>=])\s*=\s*(?:(?<share>\d+(?:\.\d+)? ?%)|(?<number>[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?))\s*$/i.exec(
      line,
    )?.groups ?? {}
  if (name !== undefined) return [name, share ?? Number(number)]
  refuse(
    context,
    msg`Write a name and a plain number or a share of the baseline, as in peak_mb=100 or peak_mb=110%.`,
  )
  return z.NEVER
})

/** Undefined if there are none. */
export function limitsFrom(bounds: Record<Side, [string, Amount][]>): Limits | undefined {
  const limits = new Map<string, Limits[string]>()
  for (const side of ['min', 'max'] as const)
    for (const [name, amount] of bounds[side]) limits.set(name, { ...limits.get(name), [side]: amount })
  return limits.size === 0 ? undefined : Object.fromEntries(limits)
}

export function limitLines(limits: Limits | undefined, side: Side): string[] {
  return Object.entries(limits ?? {}).flatMap(([name, limit]) =>
    limit[side] === undefined ? [] : `${name}=${limit[side]}`,
  )
}
