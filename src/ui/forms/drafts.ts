// What people have typed and not yet sent. It lasts as long as the browser's tab.
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Problem } from '../../host/web/contract.ts'

export interface Draft {
  values: Record<string, unknown>
  /** Why the server refused these very values. */
  refused?: Problem[]
  /** What else held when it did. */
  surroundings?: unknown
}

/** A draft whose key starts with this is never written to storage. */
export const secretPrefix = 'secret:'

export const useDrafts = create<Partial<Record<string, Draft>>>()(
  persist(() => ({}), {
    name: 'troupe.drafts',
    storage: createJSONStorage(() => sessionStorage),
    partialize: (drafts) =>
      Object.fromEntries(Object.entries(drafts).filter(([key]) => !key.startsWith(secretPrefix))),
  }),
)

export function setDraft(key: string, draft: Draft | undefined): void {
  useDrafts.setState({ [key]: draft })
}
