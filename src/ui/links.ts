import { view } from './navigation.ts'
import { kinds } from './workflows/table.ts'

/** `#troupe`, `#troupe/<run id>`, or `#troupe/<kind>?objective=…`. A link never starts anything. */
export function followLink(): void {
  const link = /^#troupe(?:\/([\w-]+))?(?:\?(.*))?$/.exec(location.hash)
  if (link === null) return
  const [, target, query] = link
  const kind = kinds.find((one) => one === target)
  if (kind !== undefined) view.set({ name: 'form', kind, draft: new URLSearchParams(query) })
  else view.set(target === undefined ? { name: 'runs' } : { name: 'run', id: target })
  history.replaceState(history.state, '', location.pathname + location.search)
}
