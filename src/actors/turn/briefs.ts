// What the reviewer and the advisor are told, and what the executor is told of a review.
import { count } from '../../machines/base/amounts.ts'
import type { Trouble } from '../../machines/turn/evidence.ts'
import { clip, listSome } from '../base/text.ts'
import type { Change } from './changes.ts'
import { dialogueOf } from './dialogue.ts'
import type { TurnScope } from './scope.ts'

const diffChars = 48_000
const taskChars = 8000

export async function reviewBrief(scope: TurnScope, change: Change, requests: number): Promise<string> {
  return [
    await diffSection(change),
    ...taskSections(scope),
    `# Your job

Another agent made this change and is about to finish. Check that it does the task and breaks nothing. Report only defects that you can point to: wrong results, missed cases, broken callers, weakened tests. Leave style alone. You can read files and cannot change them. You have ${count(requests, 'step')} at most, so keep the last for your verdict.

Give your verdict by calling report_review once, with every finding. A finding is minor if the change is right without mending it.`,
  ].join('\n\n')
}

/** It ends with the report, by which compaction knows it. */
export function defectsNote(report: string): string {
  return `A reviewer read your change. Check each point, fix those that are right, and say why any other is wrong. A minor one is yours to leave.\n\n${report}`
}

export async function advisorBrief(scope: TurnScope, change: Change, trouble: Trouble): Promise<string> {
  const { evidence } = scope
  const [question, attempts] =
    trouble.kind === 'failing'
      ? [
          `${trouble.test} has failed ${trouble.failures} times, with an edit before each rerun. What is the cause that these edits have missed, and which one change would show it?`,
          evidence.attemptsAt(trouble.test).map((edits) => `Changed ${edits}. It still failed.`),
        ]
      : [
          `The agent has taken ${count(trouble.steps, 'step')} with no edit, no new reading and no new test result. What is it overlooking, and what should its next step be?`,
          evidence.latestCalls(10),
        ]
  const failure = evidence.lastFailure
  return [
    `# The question\n\nYou advise a coding agent that is stuck. You have no tools. Answer briefly, and name files and tests.\n\n${question}`,
    ...(failure ? [`# The latest failure\n\n$ ${failure.key}\n${failure.excerpt}`] : []),
    await diffSection(change),
    `# Earlier attempts\n\n${attempts.map((attempt, index) => `${index + 1}. ${clip(attempt, 1000)}`).join('\n') || 'None.'}`,
    ...taskSections(scope),
  ].join('\n\n')
}

function taskSections(scope: TurnScope): string[] {
  const dialogue = dialogueOf(scope)
  return [
    `# The task\n\n${clip(scope.request(), taskChars)}`,
    ...(dialogue === ''
      ? []
      : [
          `# The conversation around it\n\nWork that earlier messages asked for may be done already.\n\n${dialogue}`,
        ]),
    `# Evidence\n\n${scope.evidence.digest()}`,
  ]
}

/** To fit a large diff, this first reduces the context lines, and then truncates the longest patches. */
async function diffSection({ files, diff }: Change): Promise<string> {
  const heading = '# The change, with the code around each hunk\n\n'
  if (files.length === 0) return `${heading}No file has changed yet.`
  const wide = await diff(20)
  const text = wide.length <= diffChars ? wide : await diff(3)
  if (text.length <= diffChars) return heading + text.trimEnd()

  const patches = text.split(/^(?=diff --git )/m).sort((a, b) => a.length - b.length)
  let room = diffChars
  const shown = patches.map((patch, index) => {
    const part = clip(patch, Math.max(1, Math.floor(room / (patches.length - index))))
    room -= part.length
    return part.trimEnd()
  })
  const paths = listSome(
    files.map(({ path }) => path),
    200,
  )
  return `${heading}${shown.join('\n')}\n\nThe diff is cut short where you see "…". The files that changed: ${paths}`
}
