import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import { z } from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import type { Caller } from '../../actors/base/ports.ts'
import { parseArguments } from '../../actors/base/validate.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import { readRunSpec } from '../../actors/runtime/run-spec.ts'
import type { RunHandle } from '../../actors/runtime/supervisor.ts'
import { requireSameArguments, requireWritingRights } from '../../actors/workflows/access.ts'
import type { TroupeService } from '../service/service.ts'
import { textTool } from './define.ts'
import { follow, modeSchema, reachableRun } from './follow.ts'

interface RunTool<Schema extends z.ZodObject> {
  name: string
  kind: string
  description: string
  requestSchema: Schema
  start: (troupe: Troupe, request: z.output<Schema>, caller: Caller) => Promise<RunHandle>
}

const commonSchema = z.looseObject({
  mode: modeSchema.optional(),
  resume_run_id: z
    .string()
    .optional()
    .describe('Resumes this run as it was started. It needs no other argument.'),
})

/** A tool that starts one kind of run, or resumes one. */
export function runTool<Schema extends z.ZodObject>(
  service: TroupeService,
  { name, kind, description, requestSchema, start }: RunTool<Schema>,
): ToolDefinition {
  return textTool({
    name,
    description,
    schema: requestSchema.partial().extend(commonSchema.shape),
    async execute(args, call) {
      const { mode, resume_run_id: id, ...request } = commonSchema.parse(args)
      const troupe = await service.open()
      const caller = service.callerOf(call.agent)
      if (!id)
        return follow(
          service,
          troupe,
          await start(troupe, parseArguments(requestSchema, request, name), caller),
          mode,
          call,
        )

      if (reachableRun(troupe, caller, id).kind !== kind) {
        throw new TroupeError(`Run ${id} was not started by ${name}.`, 'Resume it with troupe_runs.')
      }
      requireWritingRights(caller)
      await requireSameArguments(readRunSpec(troupe.catalog.row(id).spec), request, caller)
      return follow(service, troupe, await troupe.controls.resume(id, 'model'), mode, call)
    },
  })
}
