import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { readRunSpec } from '../../actors/runtime/run-spec.ts'
import { requireSameArguments, requireWritingRights } from '../../actors/workflows/access.ts'
import type { Kind } from '../../actors/workflows/table.ts'
import { msg } from '../../machines/base/message.ts'
import type { TroupeService } from '../service/service.ts'
import type { RunTool } from '../workflows/contract.ts'
import { textTool } from './define.ts'
import { follow, modeSchema, reachableRun } from './follow.ts'
import { starterFor } from './starter.ts'

const commonSchema = z.looseObject({
  mode: modeSchema.optional(),
  resume_run_id: z
    .string()
    .optional()
    .describe('Resumes this run as it was started. It needs no other argument.'),
})

/** A tool that starts one kind of run, or resumes one. */
export function runTool(
  service: TroupeService,
  kind: Kind,
  { name, describe, requestSchema, baseWaitMs }: RunTool,
): ToolDefinition {
  return textTool({
    name,
    description: describe(service.settings),
    schema: requestSchema.partial().extend(commonSchema.shape),
    async execute(args, call) {
      const { mode, resume_run_id: id, ...request } = commonSchema.parse(args)
      const troupe = await service.open()
      const caller = starterFor(service, name, call)
      if (!id)
        return follow(
          service,
          troupe,
          await troupe.start(kind, request, caller, name),
          mode,
          call,
          baseWaitMs,
        )

      if (reachableRun(troupe, caller, id).kind !== kind) {
        throw new TroupeError(msg`Run ${id} was not started by ${name}.`, msg`Resume it with troupe_runs.`)
      }
      requireWritingRights(caller)
      await requireSameArguments(readRunSpec(troupe.catalog.row(id).spec), request, caller)
      return follow(service, troupe, await troupe.controls.resume(id, 'model'), mode, call)
    },
  })
}
