import type { Command } from 'commander'
import { addEvaluatorOptions, type EvaluatorOptions } from '../../cli/evaluator-options.ts'
import { amount, wholeNumber } from '../../cli/option-values.ts'
import { addCapOptions } from '../../cli/run-options.ts'

interface Options extends EvaluatorOptions {
  timeoutMs?: number
  maxMinutes?: number
}

export function defineCompareVerb(
  verb: Command,
  start: (request: Record<string, unknown>) => Promise<void>,
): void {
  addCapOptions(addEvaluatorOptions(verb))
    .description('measure two commits side by side, with no model')
    .argument('[evaluator]', "its id, or a research run's to compare its attempts; leave it out with --run")
    .argument('[base]', 'a branch, a tag or a commit; it is required')
    .argument('[candidate]', 'another; by default, the working tree')
    .option('--timeout-ms <ms>', 'the time limit of one evaluation', wholeNumber)
    .option('--max-minutes <total>', 'the time limit of the whole run', amount)
    .action(() => {
      const options = verb.opts<Options>()
      const [evaluator_id, base, candidate, surplus] = [options.run ?? [], verb.args].flat()
      if (surplus !== undefined) verb.error('error: with --run, name only the base and the candidate')
      if (base === undefined)
        verb.error(`error: missing required argument '${evaluator_id ? 'base' : 'evaluator'}'`)
      return start({
        evaluator_id,
        base,
        candidate,
        timeout_ms: options.timeoutMs,
        max_minutes: options.maxMinutes,
      })
    })
}
