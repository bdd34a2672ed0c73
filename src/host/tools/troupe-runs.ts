import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { clip } from '../../actors/base/text.ts'
import { mayUse, requireWritingRights } from '../../actors/workflows/access.ts'
import { msg } from '../../machines/base/message.ts'
import { patchText } from '../render/patch.ts'
import { briefReport } from '../render/report.ts'
import { statusLines } from '../render/runs.ts'
import type { TroupeService } from '../service/service.ts'
import { textTool } from './define.ts'
import { follow, reachableRun } from './follow.ts'

const listedRuns = 30

const schema = z.strictObject({
  action: z.enum(['list', 'show', 'diff', 'pause', 'resume', 'cancel', 'extend', 'standings']),
  run_id: z.string().optional().describe('Needed for every action but list and standings.'),
  attempt: z
    .int()
    .min(1)
    .optional()
    .describe("For diff: one attempt's change, in place of all that was kept."),
  attempts: z.int().min(1).optional().describe('For extend: how many more a finished research run makes.'),
  text: z.string().optional().describe('For extend: what the contestants of a finished match do next.'),
  contestant: z
    .string()
    .optional()
    .describe(
      'For diff or cancel: one contestant of a match. For extend: the one whose result all start from.',
    ),
})

export function troupeRunsTool(service: TroupeService): ToolDefinition {
  return textTool({
    name: 'troupe_runs',
    description:
      "Lists, shows, pauses, resumes, cancels or extends Troupe's runs, or reads a run's diff, or each model's standings in this repository's matches. Only a person can apply a result.",
    schema,
    async execute(
      {
        action,
        run_id: id,
        attempt,
        attempts = service.settings.research.defaultMaxExperiments,
        text,
        contestant,
      },
      call,
    ) {
      const troupe = await service.open()
      const { catalog, controls, steering, results } = troupe
      const caller = service.callerOf(call.agent)
      if (action === 'list') {
        const { runsTable } = await import('../render/runs-table.ts')
        return runsTable(
          catalog
            .list()
            .filter((run) => mayUse(caller, run.repository))
            .slice(0, listedRuns),
        )
      }
      if (action === 'standings') {
        const { standingsOf, standingsTable } = await import('../workflows/arena/standings.ts')
        return standingsTable(await standingsOf(troupe, caller.cwd))
      }
      if (!id) throw new TroupeError(msg`${action} needs a run_id.`, msg`The action list shows the ids.`)
      const { maxResultChars } = await troupe.limitsOf(reachableRun(troupe, caller, id).kind)
      if (action === 'cancel' && contestant)
        return `${await steering.withdraw(id, contestant)} is cancelled. The others go on.`

      switch (action) {
        case 'show':
          return clip(await briefReport(await catalog.report(id)), maxResultChars)
        case 'diff':
          return patchText(
            await results.diff(id, { name: contestant ?? attempt?.toString() }),
            maxResultChars,
          )
        case 'extend':
        case 'resume':
          requireWritingRights(caller)
          if (action === 'extend') await steering.extend(id, { attempts, text, from: contestant }, 'model')
          return follow(service, troupe, await controls.resume(id, 'model'), 'background', call)
        case 'pause':
        case 'cancel':
          await controls[action](id, 'model')
          return statusLines(catalog.summary(id))
      }
    },
  })
}
