// The tools by which a proposer reads an earlier attempt, or starts from one.
import { join } from 'node:path'
import * as z from 'zod'
import { english } from '../../../../machines/base/message.ts'
import { present } from '../../../../machines/base/present.ts'
import { reasonOf } from '../../../base/errors.ts'
import type { AgentTool } from '../../../base/ports.ts'
import { clip, listSome, plain } from '../../../base/text.ts'
import { endOfOutput, logNames, readLog, streamsIn } from '../../../work/command-log.ts'
import { commitTree, merge } from '../../../workspace/objects.ts'
import { inFull } from './history.ts'
import { editSlot, type ProposerScope } from './scope.ts'

const diffChars = 12_000
const stages = ['gate', 'screen', 'evaluator']

const readSchema = z.strictObject({ attempt: z.number() })
const startSchema = z.strictObject({ attempt: z.number(), merge: z.boolean().optional() })

export function readAttemptTool(scope: ProposerScope): AgentTool<z.infer<typeof readSchema>> {
  const { run, steps, measurer } = scope
  const hide = (text: string): string => measurer.evaluator.hideSecrets(text)
  return {
    name: 'read_attempt',
    description: "Show an earlier attempt's diff and output.",
    schema: readSchema,
    async execute({ attempt: number }, signal) {
      const attempt = run.store.attempts.get(run.runId, number)
      if (attempt === undefined) return noSuchAttempt(number)
      const { parent, commit } = attempt
      const diff =
        parent &&
        commit &&
        plain(
          await steps.git
            .with({ signal })
            .text(['diff-tree', '-p', '-M', '--no-ext-diff', '--no-textconv', parent, commit]),
        )
      return [
        inFull(attempt, hide),
        diff && clip(diff, diffChars),
        diff && diff.length > diffChars && `For the whole diff, run: git diff ${parent} ${commit}`,
        hide(await outputOf(join(run.folder.logs, run.runId), number)),
      ]
        .filter(Boolean)
        .join('\n\n')
    },
  }
}

export function startFromTool(scope: ProposerScope): AgentTool<z.infer<typeof startSchema>> {
  const { run, steps, actor, lane } = scope
  return {
    name: 'start_from',
    description:
      'Replace all your files with those of an earlier attempt (0 is the baseline), to finish a near miss or leave a dead end. With merge, get its change on top of the best. You must still beat the best.',
    schema: startSchema,
    async execute({ attempt: number, merge: isMerged }, signal) {
      const attempt = run.store.attempts.get(run.runId, number)
      if (attempt === undefined) return noSuchAttempt(number)
      if (attempt.commit === null) return `Attempt ${number} left no files to start from.`
      const best = present(run.store.attempts.best(run.runId))
      const git = steps.git.with({ signal })
      let { commit } = attempt
      if (isMerged) {
        const merged = await merge(git, attempt.parent ?? commit, best.commit, commit)
        if ('conflicts' in merged)
          return `Its change conflicts with the best in ${listSome(merged.conflicts)}. Your files are as they were.`
        commit = await commitTree(git, merged.tree, best.commit, `The change of attempt ${number}`)
      }
      await run.reaper.sweep(actor)
      try {
        if (!(await steps.worktrees.switchTo(editSlot(lane), commit, signal)))
          return 'Your working directory is gone.'
      } catch (error) {
        signal.throwIfAborted()
        await steps.worktrees.requireUsable(error)
        return `Your files could not be replaced. ${english(reasonOf(error))}`
      }
      scope.origin = { parent: best.commit, parentNumber: number }
      return `Your files are now those of attempt ${number}${isMerged ? ', merged with the best' : ''}. Read a file again before you edit it.`
    },
  }
}

function noSuchAttempt(number: number): string {
  return `No attempt ${number} has ended. Name one from the list of earlier attempts.`
}

/** The last command that ran on the attempt's own files, before any confirmation. */
async function outputOf(folder: string, number: number): Promise<string> {
  const own = new RegExp(
    `^attempt-${number}-(gate(?=-\\d+-\\d+\\.)|screen(?=.*-candidate\\.)|evaluator(?=-\\d+\\.))-(\\d+)`,
  )
  const order = (name: string): number => {
    const [, stage = '', alignment] = own.exec(name) ?? []
    return Number(alignment) * stages.length + stages.indexOf(stage)
  }
  const names = await logNames(folder)
  const name =
    number === 0
      ? names.find((one) => one.startsWith('run-evaluator-baseline-'))
      : names
          .filter((one) => own.test(one))
          .sort((a, b) => order(a) - order(b))
          .at(-1)
  return name === undefined ? '' : endOfOutput(streamsIn(await readLog(folder, name)))
}
