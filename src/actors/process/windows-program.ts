import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { msg } from '../../machines/base/message.ts'
import { TroupeError } from '../base/errors.ts'

/** Replaces a program's name with its file, such as `npm` with `npm.cmd`. dsh's Windows sandbox tries only `.exe`. */
export function withProgramFile(
  [program = '', ...args]: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): string[] {
  const list = (name: string): string[] | undefined =>
    Object.entries(env)
      .findLast(([key]) => key.toUpperCase() === name)?.[1]
      ?.split(';')
      .filter(Boolean)
  const extensions = (list('PATHEXT') ?? ['.com', '.exe', '.bat', '.cmd']).map((one) => one.toLowerCase())
  const hasExtension = extensions.some((extension) => program.toLowerCase().endsWith(extension))
  const names = hasExtension ? [program] : extensions.map((extension) => program + extension)
  const folders = /[\\/]/.test(program) ? ['.'] : (list('PATH') ?? [])
  const file = folders
    .flatMap((folder) => names.map((name) => resolve(cwd, folder, name)))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile())

  const unsafe = /\.(bat|cmd)$/i.test(file ?? '') ? args.find((arg) => /["%&<>^|\r\n]/.test(arg)) : undefined
  if (unsafe === undefined) return [file ?? program, ...args]
  throw new TroupeError(
    msg`${program} is a batch file, so cmd.exe would act on the symbols in ${JSON.stringify(unsafe)}.`,
    msg`Put the command in a script, such as one in package.json, and name the script.`,
  )
}
