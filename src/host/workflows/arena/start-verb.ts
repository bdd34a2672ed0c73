import type { Command } from 'commander'
import { modelChoice, repeated } from '../../cli/option-values.ts'

interface Options {
  model?: string[]
  check?: string[]
  protect?: string[]
}

export function defineArenaVerb(verb: Command, start: (request: object) => Promise<void>): void {
  verb
    .description('give a task to several models; options go before or after it')
    .argument('<task...>')
    .option('-m, --model <model[@provider]>', 'a contestant; give two to eight', repeated)
    .option('-c, --check <command>', 'a check, in quotes', repeated)
    .option('-p, --protect <glob>', 'more files whose edits are set aside', repeated)
    .action((task: string[], { model, check, protect }: Options) =>
      start({
        objective: task.join(' '),
        contestants: model?.map(modelChoice),
        checks: check?.map((command) => ({ command })),
        protected_globs: protect,
      }),
    )
}
