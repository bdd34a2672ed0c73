// Troupe with a stopwatch around each of its listeners. bench/step-cost.ts copies this into a profile.
import { writeFileSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import type * as Plugin from '../src/host/plugin.ts'

type Listener = (...args: unknown[]) => unknown

const installed = 'dsh-troupe'
const troupe = (await import(installed)) as typeof Plugin
export const { name, inject, Config } = troupe

/** In milliseconds, by step. */
const steps: number[] = []
const charge = (ms: number): void => void (steps[steps.length - 1] = (steps.at(-1) ?? 0) + ms)

interface Step {
  agent: { id: string }
  step: number
}
let current = ''

/** Troupe has several listeners for the start of one step. */
function beginStep({ agent, step }: Step): void {
  if (current !== `${agent.id} ${step}`) steps.push(0)
  current = `${agent.id} ${step}`
}

function stopwatch(work: () => unknown, report: (ms: number) => void): unknown {
  const start = performance.now()
  const result = work()
  const stop = (): void => report(performance.now() - start)
  if (result instanceof Promise) return result.finally(stop)
  stop()
  return result
}

/** A listener is charged until its promise settles, but not for the listeners that it passes on to. */
function timed(event: string, listener: Listener): Listener {
  return (...args) => {
    if (event === 'agent/pre-step') beginStep(args[0] as Step)
    const passOn = (next: Listener) => (): unknown => stopwatch(next, (ms) => charge(-ms))
    const handed = args.map((arg) => (typeof arg === 'function' ? passOn(arg as Listener) : arg))
    return stopwatch(() => listener(...handed), charge)
  }
}

export function apply(ctx: Context, settings: Parameters<typeof troupe.apply>[1]): void {
  const on = ctx.on.bind(ctx) as (event: string, listener: Listener, options?: object) => unknown
  troupe.apply(
    ctx.extend({
      on: (event: string, listener: Listener, options?: object) => on(event, timed(event, listener), options),
    }),
    settings,
  )
  ctx.effect(() => () => writeFileSync('../step-times.json', JSON.stringify(steps)))
}
