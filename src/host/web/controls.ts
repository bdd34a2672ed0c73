// What a person does to a run.
import * as z from 'zod'
import { problemsIn } from '../../actors/base/problems.ts'
import { budgetArguments } from '../../actors/config/limits.ts'
import { objectiveSchema, positiveSchema } from '../../actors/config/value-types.ts'
import { handler, type HandlerContext } from './handler.ts'
import { choice, runId } from './inputs.ts'

async function resume(id: string, { troupe, attachJob }: HandlerContext): Promise<void> {
  attachJob(await troupe.controls.resume(id, 'person'))
}

const applyChoice = choice.extend({
  replaceCommitted: z.boolean().optional(),
  expected: z.string().optional(),
})

const extension = runId.extend({
  attempts: positiveSchema.optional(),
  text: objectiveSchema.optional(),
  from: z.string().optional(),
  max_confirm_minutes: z.number().positive().max(35_000).optional(),
  ...budgetArguments,
})

export const controlHandlers = {
  pause: handler(runId, ({ id }, { troupe }) => troupe.controls.pause(id, 'person')),
  cancel: handler(runId, ({ id }, { troupe }) => troupe.controls.cancel(id, 'person')),
  resume: handler(runId, ({ id }, context) => resume(id, context)),
  discard: handler(runId, ({ id }, { troupe }) => troupe.results.discard(id)),
  withdraw: handler(runId.extend({ contestant: z.string() }), ({ id, contestant }, { troupe }) =>
    troupe.steering.withdraw(id, contestant),
  ),
  previewApply: handler(applyChoice, ({ id, ...chosen }, { troupe }) =>
    troupe.results.applyInDetail(id, { ...chosen, dryRun: true }),
  ),
  apply: handler(applyChoice, ({ id, ...chosen }, { troupe }) => troupe.results.apply(id, chosen)),
  branch: handler(choice.extend({ branch: z.string().optional() }), ({ id, ...chosen }, { troupe }) =>
    troupe.results.branch(id, chosen),
  ),
  undo: handler(runId, ({ id }, { troupe }) => troupe.results.undo(id)),
  guide: handler(runId.extend({ text: z.string() }), ({ id, text }, { troupe }) =>
    troupe.steering.guide(id, text),
  ),
  extend: handler(extension, async ({ id, max_confirm_minutes: minutes, ...more }, context) => {
    const caps = minutes === undefined ? undefined : { maxConfirmMs: Math.ceil(minutes * 60_000) }
    await context.troupe.steering.extend(id, { ...more, caps }, 'person')
    return resume(id, context)
  }),
  extensionProblems: handler(z.unknown(), (input) =>
    problemsIn(extension.safeParse(input, { reportInput: true }).error),
  ),
}
