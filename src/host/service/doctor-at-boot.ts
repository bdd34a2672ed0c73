import type { Context } from '@deepseek-ai/cordis'
import { dataFolderPath } from '../../actors/base/data-folder.ts'
import { saveHostRecord } from '../../actors/runs/doctor/host-record.ts'
import { surveyHost } from '../compat/features.ts'
import { whenBooted } from '../compat/profile.ts'
import { warn } from './warn.ts'

/** Says which features this dsh has turned off, and leaves a record for the CLI's doctor. */
export function checkHostAtBoot(ctx: Context): void {
  let isDisposed = false
  ctx.effect(() => () => void (isDisposed = true))

  async function check(): Promise<void> {
    await whenBooted(ctx)
    const host = await surveyHost(ctx)
    // Services go one by one at a shutdown, which is no fault.
    if (isDisposed) return
    for (const { why, remedy } of host.features) if (remedy !== null) warn(`${why} ${remedy}`)
    saveHostRecord(dataFolderPath(process.env.DSH_HOME, process.cwd()), host)
  }
  // A data folder that cannot be written is reported when the database is opened.
  check().catch(() => undefined)
}
