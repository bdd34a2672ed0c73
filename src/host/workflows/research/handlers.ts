import { existsSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { TroupeError } from '../../../actors/base/errors.ts'
import { clipStart, plain } from '../../../actors/base/text.ts'
import { handler } from '../../web/handler.ts'
import { runId } from '../../web/inputs.ts'
import { pageRequestSchema, startRun } from '../../web/starts.ts'

const shownLogs = 12
const logChars = 8000

export const researchHandlers = {
  attempt: handler(runId.extend({ number: z.int().min(1) }), async ({ id, number }, { troupe }) => {
    const { logs: folder } = await troupe.catalog.storedReport(id)
    const attempt = troupe.store.attempts.get(id, number)
    if (attempt === undefined)
      throw new TroupeError(`Run ${id} has no attempt ${number}.`, 'Wait for it to end.')
    const prefix = `attempt-${number}-`
    const names = (existsSync(folder) ? await readdir(folder) : []).filter((name) => name.startsWith(prefix))
    const read = async (name: string) => ({
      name: name.slice(prefix.length),
      text: clipStart(plain(await readFile(join(folder, name), 'utf8')), logChars),
    })
    return {
      ...attempt,
      logs: await Promise.all(
        names
          .sort((a, b) => a.length - b.length || a.localeCompare(b))
          .slice(0, shownLogs)
          .map(read),
      ),
    }
  }),

  /** The name that 0.1.0 gave `start`. */
  startResearch: handler(pageRequestSchema, (request, context) => startRun('research', request, context)),
}
