import type { Context } from '@deepseek-ai/cordis'
import type { RunnerFailureRule } from '@deepseek-ai/dsh-sandbox'
import type { Sandbox } from '../../actors/base/ports.ts'
import { confineArgv } from '../compat/sandbox.ts'

export function dshSandbox(ctx: Context): Sandbox {
  return {
    async confine(argv, mode, workspaceRoot) {
      const confined = await confineArgv(ctx, argv, { mode, workspaceRoot })
      return {
        argv: confined.argv,
        ...(mountsEmptyTemp(confined.argv.slice(0, -argv.length)) && { tempFolder: '/tmp' }),
        // Node prints the errno code, such as EACCES, where other programs print its description.
        wasDenied: (stderr) => mentions(stderr, [...confined.denialSignatures, 'EACCES', 'EROFS']),
        failedToStart: (exitCode, stderr) =>
          confined.runnerFailureRules.some((rule) => fits(rule, exitCode, stderr)),
      }
    },
  }
}

/** As bubblewrap does. */
function mountsEmptyTemp(runner: string[]): boolean {
  return runner.some((word, index) => word === '--tmpfs' && runner[index + 1] === '/tmp')
}

function fits(
  { allowedExitCodes, fatalSignatures, informationalLines }: RunnerFailureRule,
  exitCode: number,
  stderr: string,
): boolean {
  if (exitCode === 0 || allowedExitCodes?.includes(exitCode) === false) return false
  return stderr
    .split('\n')
    .some((line) => !informationalLines?.includes(line.trim()) && mentions(line, fatalSignatures))
}

function mentions(text: string, phrases: readonly string[]): boolean {
  const lowered = text.toLowerCase()
  return phrases.some((phrase) => lowered.includes(phrase.toLowerCase()))
}
