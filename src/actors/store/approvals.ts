import * as z from 'zod'
import { registrationSchema } from '../config/evaluator.ts'
import type { Database } from './database.ts'

/** Where a person agreed. dsh 0.1's page has no login, so only `terminal` is surely theirs. */
export type Approval = 'terminal' | 'page'

const draftSchema = z.object({
  registration: registrationSchema,
  /** What its try in the sandbox gave. */
  trial: z.object({
    value: z.number(),
    unit: z.string().nullable(),
    noise: z.number().nullable(),
    ms: z.number(),
  }),
})
export type Draft = z.infer<typeof draftSchema>
export type StoredDraft = Draft & { approval: Approval | null }

/** For each repository, the troupe.yml that a person trusts, and the evaluators that a model has drafted. */
export class Approvals {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  trustOf(root: string, digest: string): Approval | undefined {
    const sql = 'SELECT approval FROM trusted_files WHERE root = ? AND digest = ?'
    return this.#db.get<{ approval: Approval }>(sql, root, digest)?.approval
  }

  trust(root: string, digest: string, approval: Approval): void {
    this.#db.run('INSERT OR REPLACE INTO trusted_files VALUES (?, ?, ?)', root, digest, approval)
  }

  distrust(root: string): void {
    this.#db.run('DELETE FROM trusted_files WHERE root = ?', root)
  }

  drafts(root: string): StoredDraft[] {
    const sql = 'SELECT draft, approval FROM draft_evaluators WHERE root = ? ORDER BY id'
    return this.#db
      .all<{ draft: string; approval: Approval | null }>(sql, root)
      .map(({ draft, approval }) => ({ ...draftSchema.parse(JSON.parse(draft)), approval }))
  }

  saveDraft(root: string, { registration, trial }: Draft, approval: Approval | null): void {
    const sql = 'INSERT OR REPLACE INTO draft_evaluators VALUES (?, ?, ?, ?)'
    this.#db.run(sql, root, registration.id, JSON.stringify({ registration, trial }), approval)
  }

  deleteDraft(root: string, id: string): void {
    this.#db.run('DELETE FROM draft_evaluators WHERE root = ? AND id = ?', root, id)
  }
}
