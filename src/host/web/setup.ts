// A repository's troupe.yml and its drafted evaluators, and a person's consent to them.
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { describeDraft } from '../../actors/runs/setup/consent.ts'
import { ownEvaluators } from '../../actors/runs/setup/setup.ts'
import { english, msg } from '../../machines/base/message.ts'
import { handler } from './handler.ts'
import { folder } from './inputs.ts'

const place = z.strictObject({ repository: folder })

function requireAsShown(now: string, shown: string): void {
  if (now !== shown)
    throw new TroupeError(msg`It has changed since it was shown to you.`, msg`Read it again.`)
}

export const setupHandlers = {
  setup: handler(place, async ({ repository }, { troupe }) => {
    const { setup } = await troupe.setupAt(repository)
    const { file, drafts } = setup
    return {
      file: file ? { shown: file.shown, version: file.digest, isTrusted: file.approval !== null } : null,
      checks: file?.config.arena.checks,
      evaluators: ownEvaluators(setup).map(({ registration: { id, metricName, metricDirection } }) => ({
        id,
        metricName,
        metricDirection,
      })),
      drafts: drafts.map((draft) => ({
        id: draft.registration.id,
        description: describeDraft(draft),
        version: english(describeDraft(draft)),
        isApproved: draft.approval !== null,
      })),
    }
  }),

  trust: handler(place.extend({ version: z.string() }), async ({ repository, version }, { troupe }) => {
    const setup = await troupe.setupAt(repository)
    requireAsShown(setup.file().digest, version)
    setup.trust('page')
  }),

  approveDraft: handler(
    place.extend({ id: z.string(), version: z.string() }),
    async ({ repository, id, version }, { troupe }) => {
      const setup = await troupe.setupAt(repository)
      requireAsShown(english(describeDraft(setup.draft(id))), version)
      setup.approveDraft(id, 'page')
    },
  ),

  deleteDraft: handler(place.extend({ id: z.string() }), async ({ repository, id }, { troupe }) =>
    (await troupe.setupAt(repository)).deleteDraft(id),
  ),
}
