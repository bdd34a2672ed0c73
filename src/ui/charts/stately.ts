import { createBrowserInspector, type StatelyInspectionEvent } from '@statelyai/inspect'
import type { Input } from '../../host/web/contract.ts'
import { call } from '../server/api.ts'

const pollMs = 500

/**
 * Opens the inspector, and sends it events until its window closes. That window hides this page, so polling
 * must go on while the page is hidden. Returns false if the browser blocked the window.
 */
export function openInStately(url: string, owner: Input<'inspection'>['owner']): boolean {
  // The inspector replays its buffer to a window that connects late. The buffer is unbounded, so that the
  // machine definitions are never dropped.
  const { adapter } = createBrowserInspector({
    url,
    maxDeferredEvents: Infinity,
    serialize: (event) => event,
  })
  const { targetWindow } = adapter as { targetWindow?: Window | null }
  if (!targetWindow) return false
  const introduced = new Set<string>()
  let after = 0

  function relay(event: StatelyInspectionEvent): void {
    if (event.type === '@xstate.actor' && introduced.has(event.sessionId)) return
    introduced.add(event.sessionId)
    adapter.send(event)
  }
  async function feed(): Promise<void> {
    const batch = await call('inspection', { owner, after }).catch(() => undefined)
    batch?.events.forEach(relay)
    after = batch?.cursor ?? after
    if (targetWindow?.closed === false) setTimeout(() => void feed(), pollMs)
  }
  void feed()
  return true
}
