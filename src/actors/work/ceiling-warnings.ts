import { count, duration } from '../../machines/base/amounts.ts'
import type { Spend } from '../../machines/lifecycle/spend.ts'

/** The agent's own, and the run's. */
type Both = Record<'agent' | 'run', Spend>

/** Each is given once, when this many further requests or this share of the time is left. */
const stages = [
  {
    requests: 5,
    time: 0.2,
    advice: 'Finish your change and send your closing message before then, or it is lost.',
  },
  {
    requests: 0,
    time: 0.05,
    advice: 'Call no more tools. Send your closing message now, or your change is lost.',
  },
]

/** Tells an agent that a ceiling is near, while it can still finish. */
export class CeilingWarnings {
  readonly #ceilings: Both
  #before: Both | undefined
  #given = 0

  constructor(ceilings: Both) {
    this.#ceilings = ceilings
  }

  /** Call it before each request. `used` counts that request, but not yet its tokens. */
  next(used: Both): string | undefined {
    const owners = ['agent', 'run'] as const
    const ceilings = this.#ceilings
    const requests = Math.min(
      ...owners.map((one) => requestsLeft(used[one], this.#before?.[one], ceilings[one])),
    )
    const ms = Math.max(0, Math.min(...owners.map((one) => ceilings[one].ms - used[one].ms)))
    this.#before = used
    const wholeMs = Math.min(ceilings.agent.ms, ceilings.run.ms)
    const reached =
      stages.findLastIndex((stage) => requests <= stage.requests || ms <= stage.time * wholeMs) + 1
    if (reached <= this.#given) return undefined
    this.#given = reached
    return `You are near a ceiling: after this request you have about ${count(requests, 'more request')} and ${duration(ms)}. ${stages[reached - 1]?.advice}`
  }
}

/** Takes it that each request costs what the last one did. */
function requestsLeft(used: Spend, before: Spend | undefined, ceiling: Spend): number {
  const left = (key: 'tokens' | 'usd'): number => {
    const [most, last] = [ceiling[key], (used[key] ?? 0) - (before?.[key] ?? Infinity)]
    return most === null || last <= 0 ? Infinity : (most - (used[key] ?? 0)) / last - 1
  }
  const eachRequest = Math.max(1, used.requests - (before?.requests ?? Infinity))
  return Math.max(
    0,
    Math.floor(Math.min((ceiling.requests - used.requests) / eachRequest, left('tokens'), left('usd'))),
  )
}
