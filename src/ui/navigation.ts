import { createStore } from './store.ts'

export type View =
  | { name: 'runs' }
  | { name: 'tasks' }
  | { name: 'run'; id: string }
  | { name: 'task'; id: string }
  /** `draft` fills the form in, by the tool's arguments. */
  | { name: 'arena' | 'research'; draft?: URLSearchParams }

/** Null while the page is closed. */
export const view = createStore<View | null>(null)

/** `#troupe`, `#troupe/<run id>`, or `#troupe/research?objective=…`. A link never starts anything. */
export function followLink(): void {
  const link = /^#troupe(?:\/([\w-]+))?(?:\?(.*))?$/.exec(location.hash)
  if (link === null) return
  const [, target, query] = link
  if (target === 'arena' || target === 'research')
    view.set({ name: target, draft: new URLSearchParams(query) })
  else view.set(target === undefined ? { name: 'runs' } : { name: 'run', id: target })
  history.replaceState(history.state, '', location.pathname + location.search)
}
