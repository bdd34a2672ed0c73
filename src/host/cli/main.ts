#!/usr/bin/env node
import { existsSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { dataFolderPath } from '../../actors/base/data-folder.ts'
import { hasCode } from '../../actors/base/errors.ts'
import { runStandalone } from './standalone.ts'

// `dsh plugin exec` runs this in the profile's folder, and leaves the shell's own in PWD. Elsewhere PWD may be stale.
const isInProfile = basename(dirname(process.cwd())) === 'profiles' && existsSync('cordis.patch.yml')
const cwd = (isInProfile && process.env.PWD) || process.cwd()

async function confirm(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await lines.question(`${question} [y/N] `).finally(() => lines.close())
  return /^y(es)?$/i.test(answer.trim())
}

// As in `troupe diff | head`.
process.stdout.on('error', (error) => {
  if (!hasCode(error, 'EPIPE')) throw error
})

process.exitCode = await runStandalone(process.argv.slice(2), {
  dataPath: dataFolderPath(process.env.DSH_HOME, cwd),
  cwd,
  confirm: process.stdin.isTTY ? confirm : undefined,
  isWatched: process.stdout.isTTY,
  stdout: process.stdout,
  stderr: process.stderr,
})
