// A request's problems in the words of the command line.
import type { InvalidInput } from '../../actors/base/problems.ts'
import { english } from '../../machines/base/message.ts'

/** Any other argument's flag is its own name, with dashes. */
const flags: Partial<Record<string, string>> = {
  objective: 'The objective',
  base: 'The base',
  candidate: 'The candidate',
  evaluator_id: 'The evaluator',
  mutable_globs: '--edit',
  protected_globs: '--protect',
  evaluatorFiles: '--protect',
  run_tag: '--tag',
  max_experiments: '--attempts',
  constraints: '--constraint',
  models: '--model',
  contestants: '--model',
  checks: '--check',
  hidden_files: '--hidden',
  maxConfirmMs: '--max-confirm-minutes',
  limits: '--at-most or --at-least',
  metricName: '--minimize or --maximize',
}

export function problemLines({ problems }: InvalidInput): string {
  const lines = problems.map(({ path, message }) => {
    const [name = ''] = path.split('.')
    const flag = flags[name] ?? `--${name.replaceAll(/_|(?=[A-Z])/g, '-').toLowerCase()}`
    return `error: ${flag}: ${english(message)}`
  })
  return lines.join('\n')
}
