import { InvalidArgumentError, Option, type Command } from 'commander'
import { z } from 'zod'
import { commandLineSchema } from '../../src/actors/base/command-line.ts'
import { armNames, type Arm, type Plan } from './plan.ts'
import type { Schedule } from './run.ts'
import type { TaskOptions } from './tasks.ts'

export interface RunOptions extends Omit<Plan, 'turn' | 'prices'>, Omit<Schedule, 'tasks'>, TaskOptions {
  out: string
  config?: string
  dshSettings?: string
}

function parsedBy<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const result = schema.safeParse(text)
    if (result.success) return result.data
    throw new InvalidArgumentError(z.prettifyError(result.error))
  }
}

const amount = parsedBy(z.coerce.number().positive())
const whole = parsedBy(z.coerce.number().int().positive())
/** A longer timer would overflow, and fire at once. */
const minutes = parsedBy(z.coerce.number().positive().max(10_000))
const list = z.string().transform((text) => [...new Set(text.split(','))])
const arms = parsedBy<Arm[]>(list.pipe(z.array(z.enum(armNames))))

export function addRunOptions(command: Command): Command {
  return command
    .requiredOption('--out <folder>', 'where the results go; the same folder resumes')
    .requiredOption('--max-usd <usd>', 'the cap on each case', amount)
    .option('--max-requests <n>', 'the cap on each case, Jev included', whole, 128)
    .option('--max-minutes <n>', 'the cap on each case', minutes, 20)
    .addOption(
      new Option('--arms <a,b>', 'the arms to run').argParser(arms).default([...armNames], armNames.join()),
    )
    .option('--provider <id>', "dsh's name for the provider", 'deepseek-official')
    .option('--model <id>', "the executor's model", 'deepseek-flash')
    .option('--effort <level>', 'for every request; "default" names none', 'high')
    .option('--repeats <n>', 'how often each arm does each task', whole, 1)
    .option('--parallel <n>', 'cases at once', whole, 1)
    .option('--only <id,id>', 'these tasks alone', parsedBy(list))
    .option('--repos <url or folder>', "what holds SWE-bench's owner/name", 'https://github.com')
    .option('--setup <command>', 'run in each checkout first', parsedBy(commandLineSchema))
    .option('--config <file>', "Troupe's `turn` and `prices` sections")
    .option('--dsh-settings <file>', "dsh's settings.yaml, for other providers")
    .option('--plugin <tarball>', 'a packed dsh-troupe, in place of this checkout')
}
