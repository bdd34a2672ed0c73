import { Option, type Command } from 'commander'
import { addEvaluatorOptions, addSearchOptions } from '../../cli/evaluator-options.ts'
import type { StartOptions, Terminal } from '../../cli/terminal.ts'
import { json } from '../../render/format.ts'
import { trialText, valueOf } from '../../render/trial.ts'

export function addCheckVerb(root: Command, { shell, check, print }: Terminal): void {
  const verb = root
    .command('check [evaluator]')
    .description('try an evaluator on the working tree, with no model')
  addSearchOptions(addEvaluatorOptions(verb))
    .addOption(
      new Option('--sandbox', "run it in dsh's sandbox, as a run would").hideHelp(shell === undefined),
    )
    .option('--json', 'print JSON')
    .action(async (named: string | undefined, options: StartOptions) => {
      if (named !== undefined && options.run !== undefined)
        verb.error('error: give an evaluator or --run, not both')
      const id = named ?? options.run?.trim() ?? verb.error("error: missing required argument 'evaluator'")
      const report = await check(id, options)
      const value = valueOf(report)
      const { metricName, unit, noisy, noise, measurements, evaluationMs, notes } = report
      const { baselineOtherMetrics: otherMetrics, holdoutBaseline: holdout } = report
      print(
        options.json
          ? json({
              metricName,
              value,
              unit,
              noisy,
              noise,
              measurements,
              evaluationMs,
              otherMetrics,
              holdout,
              notes,
            })
          : trialText(report),
      )
    })
}
