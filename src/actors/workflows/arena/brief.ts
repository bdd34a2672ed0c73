// What contestants are told. Nothing here comes from a run with the hidden tests.
import { count, duration } from '../../../machines/base/amounts.ts'
import { english } from '../../../machines/base/message.ts'
import { listSome } from '../../base/text.ts'
import type { CheckRow } from '../../store/contestants.ts'
import type { MatchSpec } from './spec.ts'

const shownFailures = 3

/** Every contestant gets the same prompt. `earlier` are the texts of the extensions that are behind it. */
export function contestantBrief(spec: MatchSpec, baseChecks: CheckRow[], earlier: string[]): string {
  const { objective, checks, protection, hiddenFiles } = spec
  const alsoProtected = [...protection.files, ...protection.configuredGlobs, ...protection.globs]
  return [
    [objective, ...earlier].join('\n\n'),
    '',
    'Do this in your working directory, and do not commit. When you stop, these checks run in a clean checkout of your work:',
    ...baseChecks.map(
      ({ position, failure }) =>
        `- ${checks[position]?.command} (${failure === null ? 'passes' : 'fails'} now)`,
    ),
    ...(Object.keys(hiddenFiles).length > 0 ? ['- acceptance tests that you cannot see'] : []),
    '',
    'Add tests for what you were asked to do, where the checks will find them. They should fail without your change. They also run on other solutions of this task, so test only what the task asks for, through the interface that it names, and use no name of your own.',
    "Your own score comes from the existing tests as they are now: your tests, and your changes to a test runner's configuration and to the scripts that the checks run, are set aside for that. If the task changes what an existing test expects, update that test, and a person will decide.",
    ...(alsoProtected.length > 0 ? [`That includes: ${listSome(alsoProtected, 30)}`] : []),
    allowance(spec),
  ].join('\n')
}

export function retryBrief(spec: MatchSpec, checks: CheckRow[], setAside: string[]): string {
  return [
    'Your work failed a check in a clean checkout. You have one more try, within what is left of your ceilings.',
    ...failureLines(spec, checks),
    setAside.length > 0 &&
      `The checks ran without your changes to ${listSome(setAside)}. If a test fails only because the task changes what it expects, keep your work as it is and say so.`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** For a contestant that goes on with its own work. `checks` are its last provisional ones. */
export function extensionBrief(spec: MatchSpec, text: string, checks: CheckRow[]): string {
  return [
    `There is more to do. Your files are as you left them. Add tests for this too.\n\n${text}`,
    ...failureLines(spec, checks),
    allowance(spec),
  ].join('\n\n')
}

export function chosenResultBrief(text: string, otherDiffs: string[]): string {
  return [
    `Your working directory already holds one solution of that task, which a person has chosen to build on. Now do this, and add tests for it too:\n\n${text}`,
    ...otherDiffs.map(
      (diff, index) => `Other solution ${index + 1}, to draw on if it helps:\n<diff>\n${diff}\n</diff>`,
    ),
  ].join('\n\n')
}

function failureLines({ checks }: MatchSpec, rows: CheckRow[]): string[] {
  return rows
    .flatMap(({ position, failure, output }) =>
      failure === null ? [] : [`The check \`${checks[position]?.command}\` ${english(failure)}.\n${output}`],
    )
    .slice(0, shownFailures)
}

function allowance({ ceilings: { agent } }: MatchSpec): string {
  return `You have ${count(agent.requests, 'model request')} and ${duration(agent.ms)}. End with a short message that says what you changed.`
}
