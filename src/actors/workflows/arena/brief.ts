import { count, duration } from '../../../machines/base/amounts.ts'
import { listSome } from '../../base/text.ts'
import type { CheckRow } from '../../store/contestants.ts'
import type { MatchSpec } from './spec.ts'

/** Every contestant gets the same prompt. */
export function contestantBrief(
  { objective, checks, protection, ceilings }: MatchSpec,
  baseChecks: CheckRow[],
): string {
  const alsoProtected = [...protection.files, ...protection.configuredGlobs, ...protection.globs]
  return [
    objective,
    '',
    'Do this in your working directory, and do not commit. When you stop, these checks run in a clean checkout of your work:',
    ...checks.map(
      ({ command }, position) =>
        `- ${command} (${baseChecks[position]?.failure === null ? 'passes' : 'fails'} now)`,
    ),
    '',
    "Changes to existing tests and their expected results, to a test runner's configuration and to the scripts that the checks run are set aside before that. New test files are kept, but the checks run without them unless a check names them.",
    ...(alsoProtected.length > 0 ? [`That includes: ${listSome(alsoProtected, 30)}`] : []),
    `You have ${count(ceilings.agent.requests, 'model request')} and ${duration(ceilings.agent.ms)}. End with a short message that says what you changed.`,
  ].join('\n')
}
