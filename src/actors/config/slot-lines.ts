// An evaluator's slots as people type them, such as `CUDA_VISIBLE_DEVICES=0`.
import * as z from 'zod'
import { msg } from '../../machines/base/message.ts'
import { tokensOfLine } from '../../machines/shell/tokens.ts'
import { unquote } from '../../machines/shell/words.ts'
import { showCommand } from '../base/command-line.ts'
import { refuse } from '../base/problems.ts'
import type { Slot } from './evaluator.ts'
import { reachesSandbox } from './sandbox-variables.ts'

export const slotLineSchema = z.string().transform((line, context): Slot => {
  const words = tokensOfLine(line.trim()).flatMap(({ text }) => (text === '\n' ? [] : unquote(text)))
  const variables = (words.length > 0 ? words : ['']).map((word): [string, string] => {
    const [, name = '', value = ''] = /^([A-Za-z_]\w*)=(.*)$/s.exec(word) ?? []
    if (name === '') refuse(context, msg`Write each variable as NAME=value, as in CUDA_VISIBLE_DEVICES=0.`)
    if (reachesSandbox.test(name))
      refuse(context, msg`${name} would reach the sandbox's own program. Use the command \`env\` to set it.`)
    return [name, value]
  })
  return Object.fromEntries(variables)
})

export function slotLine(slot: Slot): string {
  return showCommand(Object.entries(slot).map(([name, value]) => `${name}=${value}`))
}
