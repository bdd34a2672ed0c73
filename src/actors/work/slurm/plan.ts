import { mkdir, realpath } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { msg } from '../../../machines/base/message.ts'
import type { DataFolder } from '../../base/data-folder.ts'
import { messageOf, TroupeError } from '../../base/errors.ts'
import { expandHome } from '../../base/files.ts'
import type { Runner } from '../../config/runner.ts'
import { environmentWithoutSecrets } from '../../process/environment.ts'
import type { RunSpec } from '../../runtime/run-spec.ts'
import { Slurm } from './client.ts'

/** Refuses what Slurm would, before anything is spent. `environment` is the terminal's, if one is asking. */
export async function planSlurm(
  runner: Runner | undefined,
  folder: DataFolder,
  environment = environmentWithoutSecrets(),
): Promise<RunSpec['slurm']> {
  if (runner?.kind !== 'slurm') return undefined
  const { options, pollMs, lateFileMs } = runner
  await new Slurm(environment).requireAccepted(options)
  const directory = runner.directory === undefined ? dirname(folder.worktrees) : expandHome(runner.directory)
  await mkdir(join(directory, 'worktrees'), { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new TroupeError(
      msg`runner.directory cannot be used: ${messageOf(error)}`,
      msg`Name a folder that you and the nodes can write to.`,
    )
  })
  return { options, pollMs, lateFileMs, directory: await realpath(directory) }
}
