import { Option, type Command } from 'commander'
import { addEvaluatorOptions, addSearchOptions, type EvaluatorOptions } from '../../cli/evaluator-options.ts'
import { repeated, signedNumber, wholeNumber } from '../../cli/option-values.ts'
import {
  addBudgetOptions,
  addCapOptions,
  budgetsOf,
  effortOption,
  modelsOf,
  type BudgetOptions,
  type ModelOptions,
} from '../../cli/run-options.ts'

interface Options extends EvaluatorOptions, ModelOptions, BudgetOptions {
  evaluator?: string
  edit: string[]
  tag?: string
  attempts?: number
  parallel?: number
  target?: number
  patience?: number
  constraint?: string[]
  timeoutMs?: number
  notes: boolean
}

export function defineResearchVerb(
  verb: Command,
  start: (request: Record<string, unknown>) => Promise<void>,
): void {
  addSearchOptions(addEvaluatorOptions(verb))
    .description('improve a metric; options go before or after the objective')
    .argument('<objective...>')
    .addOption(new Option('--evaluator <id>', 'a registered evaluator, in place of --run').conflicts('run'))
    .requiredOption('--edit <glob>', 'files that may change; give it once for each glob', repeated)
    .option('--tag <name>', 'a name for the run and its branch; by default, one from the time')
    .option('--attempts <count>', 'how many attempts to make', wholeNumber)
    .option('--parallel <count>', 'how many to make at once', wholeNumber)
    .option('--target <value>', 'stop once the metric is this good', signedNumber)
    .option('--patience <count>', 'stop after this many attempts in a row with nothing kept', wholeNumber)
    .option('-m, --model <model[@provider]>', 'a model that proposes, in place of the default', repeated)
    .addOption(effortOption())
    .option('--constraint <text>', 'advice for the proposers, in quotes', repeated)
    .option('--timeout-ms <ms>', 'the time limit of one evaluation', wholeNumber)
    .option('--no-notes', "start without the proposers' notes from this evaluator's last run")
  addBudgetOptions(addCapOptions(verb)).action((objective: string[], options: Options) =>
    start({
      objective: objective.join(' '),
      run_tag: options.tag ?? tagForNow(),
      evaluator_id:
        options.evaluator ?? options.run ?? verb.error('error: give --run <command> or --evaluator <id>'),
      mutable_globs: options.edit,
      max_experiments: options.attempts,
      parallel: options.parallel,
      target: options.target,
      patience: options.patience,
      models: modelsOf(verb, options),
      constraints: options.constraint,
      timeout_ms: options.timeoutMs,
      inherit_notes: options.notes ? undefined : false,
      ...budgetsOf(options),
    }),
  )
}

/** The month, day and time, as the page's form makes it. */
function tagForNow(): string {
  return `run-${new Date().toLocaleString('sv-SE').replaceAll(/\D/g, '').slice(4)}`
}
