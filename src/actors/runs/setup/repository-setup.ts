// What people and models do with a repository's setup.
import { msg } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { gitSettingsOf } from '../../config/limits.ts'
import type { Settings } from '../../config/settings.ts'
import type { Approval, Approvals, Draft, StoredDraft } from '../../store/approvals.ts'
import { findRepository, type Repository } from '../../workspace/repository.ts'
import { ownEvaluators, readSetup, type Setup } from './setup.ts'

/** As it was when it was read, so that an approval is of what the person was shown. */
export class RepositorySetup {
  readonly repository: Repository
  readonly setup: Setup
  readonly #approvals: Approvals
  readonly #settings: Settings

  constructor(repository: Repository, setup: Setup, approvals: Approvals, settings: Settings) {
    this.repository = repository
    this.setup = setup
    this.#approvals = approvals
    this.#settings = settings
  }

  static async at(folder: string, approvals: Approvals, settings: Settings): Promise<RepositorySetup> {
    const repository = await findRepository(folder, gitSettingsOf(settings.research))
    return new RepositorySetup(
      repository,
      await readSetup(repository.root, approvals, settings),
      approvals,
      settings,
    )
  }

  file(): NonNullable<Setup['file']> {
    const { file, root, drafts } = this.setup
    if (file !== undefined) return file
    const waiting = drafts
      .filter(({ approval }) => approval === null)
      .map(({ registration }) => registration.id)
    throw new TroupeError(
      msg`${root} has no troupe.yml.`,
      waiting.length === 0
        ? msg`\`troupe init\` writes one.`
        : msg`To approve a draft, name it: ${waiting.join(', ')}.`,
    )
  }

  draft(id: string): StoredDraft {
    const draft = this.setup.drafts.find(({ registration }) => registration.id === id)
    if (draft !== undefined) return draft
    throw new TroupeError(
      msg`${this.setup.root} has no draft "${id}".`,
      msg`Only an evaluator that an agent drafted is approved by its id.`,
    )
  }

  trust(approval: Approval): void {
    this.#approvals.trust(this.setup.root, this.file().digest, approval)
  }

  approveDraft(id: string, approval: Approval): void {
    this.#approvals.saveDraft(this.setup.root, this.draft(id), approval)
  }

  deleteDraft(id: string): void {
    this.#approvals.deleteDraft(this.setup.root, this.draft(id).registration.id)
  }

  /** A model may replace its own draft, but nothing that a person has made or approved. */
  requireFreeId(id: string): void {
    const isOpenDraft = this.setup.drafts.some((one) => one.registration.id === id && one.approval === null)
    const all = [
      ...this.#settings.research.evaluatorRegistrations,
      ...ownEvaluators(this.setup).map((one) => one.registration),
    ]
    if (!isOpenDraft && all.some((one) => one.id === id))
      throw new TroupeError(
        msg`There is an evaluator "${id}" already.`,
        msg`Use it, or give this one another id.`,
      )
  }

  saveDraft(draft: Draft): void {
    this.requireFreeId(draft.registration.id)
    this.#approvals.saveDraft(this.setup.root, draft, null)
  }
}
