// Time limits that count only the time in which this process was running.
import { suspensionMs } from '../base/stopwatch.ts'
import { settlesWithin } from '../base/wait.ts'

export interface Wait {
  hasSettled: boolean
  /** How long this process stood still meanwhile: it was stopped by a signal, or the machine slept. */
  suspendedMs: number
}

const tickMs = 250

/** Waits until `work` settles, the signal fires, or this process has been awake for `limitMs`. */
export async function waitWhileAwake(
  work: Promise<unknown>,
  limitMs: number,
  signal: AbortSignal,
): Promise<Wait> {
  const wait = { hasSettled: false, suspendedMs: 0 }
  for (let leftMs = limitMs; leftMs > 0 && !wait.hasSettled && !signal.aborted;) {
    // The wall clock, because the monotonic one stops while the machine sleeps.
    const [began, askedMs] = [Date.now(), Math.min(tickMs, leftMs)]
    wait.hasSettled = await settlesWithin(work, askedMs, signal)
    const gapMs = Date.now() - began
    if (gapMs >= suspensionMs) wait.suspendedMs += gapMs
    // A timer that is long overdue fires before the events that came meanwhile, so it must not end the wait.
    if (gapMs < askedMs + tickMs) leftMs -= Math.max(askedMs, gapMs)
    else if (leftMs > tickMs) leftMs -= tickMs
  }
  return wait
}
