// Only a person's own config may set a variable that reaches past a command to the sandbox around it.
import type * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { refuse } from '../base/problems.ts'
import type { Registration } from './evaluator.ts'

/** The sandbox's own program starts with a command's variables, and these would make it load other code. */
export const reachesSandbox = /^(PATH|PATHEXT|(LD|DYLD|DSH)_.*|NODE_(OPTIONS|PATH)|GCONV_PATH|BASH_ENV|ENV)$/i

export function refuseSandboxVariables(
  { environment, slots = [] }: Pick<Registration, 'environment' | 'slots'>,
  context: z.RefinementCtx,
): void {
  const sets = [
    { variables: environment, path: ['environment'] },
    ...slots.map((variables, index) => ({ variables, path: ['slots', index] })),
  ]
  for (const { variables, path } of sets)
    for (const name of Object.keys(variables).filter((one) => reachesSandbox.test(one) || one.includes('=')))
      refuse(
        context,
        msg`${name} would reach the sandbox's own program. Use the command \`env\` to set it.`,
        [...path, name],
      )
}
