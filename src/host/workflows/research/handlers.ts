import * as z from 'zod'
import { TroupeError } from '../../../actors/base/errors.ts'
import { clipStart } from '../../../actors/base/text.ts'
import { logNames, readLog } from '../../../actors/work/command-log.ts'
import { msg } from '../../../machines/base/message.ts'
import { handler } from '../../web/handler.ts'
import { runId } from '../../web/inputs.ts'
import { pageRequestSchema, startRun } from '../../web/starts.ts'

const shownLogs = 12
const logChars = 8000

export const researchHandlers = {
  attempt: handler(runId.extend({ number: z.int().min(1) }), async ({ id, number }, { troupe }) => {
    const folder = troupe.catalog.logFolder(id)
    const attempt = troupe.store.attempts.get(id, number)
    if (attempt === undefined)
      throw new TroupeError(msg`Run ${id} has no attempt ${number}.`, msg`Wait for it to end.`)
    const prefix = `attempt-${number}-`
    const names = (await logNames(folder)).filter((name) => name.startsWith(prefix))
    const endOf = async (name: string) => ({
      name: name.slice(prefix.length),
      text: clipStart(await readLog(folder, name), logChars),
    })
    // The page reads each whole log by its name. `logs` is what version 0.1.0 gave.
    return { ...attempt, logNames: names, logs: await Promise.all(names.slice(0, shownLogs).map(endOf)) }
  }),

  keep: handler(runId.extend({ number: z.int().min(1) }), async ({ id, number }, { troupe, attachJob }) => {
    const { isReopened } = await troupe.steering.keep(id, String(number))
    if (isReopened) attachJob(await troupe.controls.resume(id, 'person'))
  }),

  /** The name that 0.1.0 gave `start`. */
  startResearch: handler(pageRequestSchema, (request, context) => startRun('research', request, context)),
}
