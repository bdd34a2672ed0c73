import type { Command } from 'commander'
import { modelChoice, repeated } from '../../cli/option-values.ts'
import {
  addBudgetOptions,
  budgetsOf,
  effortOption,
  modelsOf,
  type BudgetOptions,
  type ModelOptions,
} from '../../cli/run-options.ts'

interface Options extends ModelOptions, BudgetOptions {
  check?: string[]
  protect?: string[]
  hidden?: string[]
  judge?: string
}

export function defineArenaVerb(
  verb: Command,
  start: (request: Record<string, unknown>) => Promise<void>,
): void {
  verb
    .description('give a task to several models; options go before or after it')
    .argument('<task...>')
    .option('-m, --model <model[@provider]>', 'a contestant; give two to eight', repeated)
    .addOption(effortOption())
    .option('-c, --check <command>', 'a check, in quotes', repeated)
    .option('-p, --protect <glob>', 'more files whose edits are set aside', repeated)
    .option('--hidden <path>', 'tests that no contestant sees, for the final checks', repeated)
    .option('--judge <model[@provider]>', 'a model to ask about a tie')
  addBudgetOptions(verb).action((task: string[], options: Options) =>
    start({
      objective: task.join(' '),
      contestants: modelsOf(verb, options),
      checks: options.check?.map((command) => ({ command })),
      protected_globs: options.protect,
      hidden_files: options.hidden,
      judge: options.judge === undefined ? undefined : modelChoice(options.judge),
      ...budgetsOf(options),
    }),
  )
}
