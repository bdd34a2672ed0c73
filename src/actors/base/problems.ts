// What is wrong with a person's input, field by field.
import type * as z from 'zod'
import { english, messageSchema, msg, verbatim, type Message } from '../../machines/base/message.ts'
import { TroupeError } from './errors.ts'

export interface Problem {
  /** The argument's name, and then any index or key within it, with dots between. */
  path: string
  message: Message
  /** The input can be used, but is probably a mistake. */
  isWarning?: true
}

export class InvalidInput extends TroupeError {
  readonly problems: Problem[]

  constructor(reason: Message, remedy: Message, problems: Problem[]) {
    super(reason, remedy)
    this.problems = problems
  }
}

/** The options of a zod refinement that fails with this message. */
export function refusal(coded: Message): { error: string; params: { coded: Message } } {
  return { error: english(coded), params: { coded } }
}

export function refuse(context: z.RefinementCtx, coded: Message, path: (string | number)[] = []): void {
  context.addIssue({ code: 'custom', message: english(coded), params: { coded }, path })
}

/** The error must come from a parse with `reportInput`, which tells a missing value from a wrong one. */
export function problemsIn(error: z.ZodError | undefined, ...prefix: string[]): Problem[] {
  return (error?.issues ?? []).map((issue) => ({
    path: [...prefix, ...issue.path].join('.'),
    message: wordsFor(issue),
  }))
}

export function wordsFor(issue: z.core.$ZodIssue): Message {
  if (issue.code === 'custom')
    return messageSchema.safeParse(issue.params?.coded).data ?? verbatim(issue.message)
  if (issue.input === undefined || issue.input === '') return msg`Fill this in.`
  switch (issue.code) {
    case 'invalid_type':
      if (issue.expected === 'string') return msg`Give one piece of text.`
      if (issue.expected === 'array') return msg`Give a list.`
      if (issue.expected === 'int') return msg`Give a whole number.`
      return issue.expected === 'number'
        ? msg`Write a plain number, with no separator for thousands and no unit.`
        : msg`This is the wrong kind of value.`
    case 'too_small':
      if (issue.origin === 'array') return msg`Give at least ${String(issue.minimum)}.`
      return issue.inclusive
        ? msg`Give a number of ${String(issue.minimum)} or more.`
        : msg`Give a number above ${String(issue.minimum)}.`
    case 'too_big':
      if (issue.maximum === Number.MAX_SAFE_INTEGER) return msg`This number is too large.`
      return msg`Give at most ${String(issue.maximum)}.`
    case 'invalid_value':
      return msg`Choose one of: ${issue.values.join(', ')}.`
    case 'invalid_format':
      return issue.format === 'url'
        ? msg`Give the whole address, beginning with https://.`
        : msg`This is the wrong kind of value.`
    case 'unrecognized_keys':
      return msg`There is no such field: ${issue.keys.join(', ')}.`
    case 'invalid_key':
    case 'invalid_element':
    case 'invalid_union':
    case 'not_multiple_of':
      return msg`This is the wrong kind of value.`
  }
}
