import type { Kind } from './page/run.ts'
import { createStore } from './store.ts'

export type View =
  | { name: 'runs' }
  | { name: 'tasks' }
  | { name: 'run'; id: string }
  | { name: 'task'; id: string }
  /** `draft` fills the form in, by the tool's arguments. */
  | { name: 'form'; kind: Kind; draft?: URLSearchParams }

/** Null while the page is closed. */
export const view = createStore<View | null>(null)
