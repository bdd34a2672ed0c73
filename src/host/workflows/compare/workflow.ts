import type { CompareDetails } from '../../../actors/workflows/compare/details.ts'
import { amount, wholeNumber } from '../../cli/option-values.ts'
import type { HostWorkflow } from '../contract.ts'
import { compareSections, compareText } from './text.ts'

interface Options {
  timeoutMs?: number
  maxMinutes?: number
}

export const compare: HostWorkflow<CompareDetails, Record<never, never>> = {
  defineStartVerb(verb, start) {
    verb
      .description('measure two commits side by side, with no model')
      .argument('<evaluator>')
      .argument('<base>', 'a branch, a tag or a commit')
      .argument('[candidate]', 'another; by default, the working tree')
      .option('--timeout-ms <ms>', 'the time limit of one evaluation', wholeNumber)
      .option('--max-minutes <total>', 'the time limit of the whole run', amount)
      .action((evaluator_id: string, base: string, candidate: string | undefined, options: Options) =>
        start({
          evaluator_id,
          base,
          candidate,
          timeout_ms: options.timeoutMs,
          max_minutes: options.maxMinutes,
        }),
      )
  },
  handlers: {},
  text: compareText,
  markdown: compareSections,
  progress: ({ sides, maxPairs, comparison, verdict }) => ({
    done: sides.base.values.length,
    total: comparison?.pairs ?? maxPairs,
    outcome: verdict,
  }),
}
