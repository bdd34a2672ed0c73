import type { Command } from 'commander'
import { amount, modelChoice, repeated, signedNumber, wholeNumber } from '../../cli/option-values.ts'

interface Options {
  evaluator: string
  edit: string[]
  tag?: string
  attempts?: number
  parallel?: number
  target?: number
  patience?: number
  model?: string[]
  constraint?: string[]
  timeoutMs?: number
  maxUsd?: number
  maxTokens?: number
  maxMinutes?: number
}

export function defineResearchVerb(verb: Command, start: (request: object) => Promise<void>): void {
  verb
    .description('improve a metric; options go before or after the objective')
    .argument('<objective...>')
    .requiredOption('--evaluator <id>', 'the evaluator that measures each edit')
    .requiredOption('--edit <glob>', 'files that may change; give it once for each glob', repeated)
    .option('--tag <name>', 'a name for the run and its branch; by default, one from the time')
    .option('--attempts <count>', 'how many attempts to make', wholeNumber)
    .option('--parallel <count>', 'how many to make at once', wholeNumber)
    .option('--target <value>', 'stop once the metric is this good', signedNumber)
    .option('--patience <count>', 'stop after this many attempts in a row with nothing kept', wholeNumber)
    .option('-m, --model <model[@provider]>', "a model that proposes, in place of this session's", repeated)
    .option('--constraint <text>', 'advice for the proposers, in quotes', repeated)
    .option('--timeout-ms <ms>', 'the time limit of one evaluation', wholeNumber)
    .option('--max-usd <total>', 'a budget for the whole run', amount)
    .option('--max-tokens <total>', 'the same, in tokens', wholeNumber)
    .option('--max-minutes <total>', 'the same, in time', amount)
    .action((objective: string[], options: Options) =>
      start({
        objective: objective.join(' '),
        run_tag: options.tag ?? tagForNow(),
        evaluator_id: options.evaluator,
        mutable_globs: options.edit,
        max_experiments: options.attempts,
        parallel: options.parallel,
        target: options.target,
        patience: options.patience,
        models: options.model?.map(modelChoice),
        constraints: options.constraint,
        timeout_ms: options.timeoutMs,
        max_usd: options.maxUsd,
        max_tokens: options.maxTokens,
        max_minutes: options.maxMinutes,
      }),
    )
}

/** The month, day and time, as the page's form makes it. */
function tagForNow(): string {
  return `run-${new Date().toLocaleString('sv-SE').replaceAll(/\D/g, '').slice(4)}`
}
