import type { Command } from 'commander'
import { TroupeError } from '../../actors/base/errors.ts'
import type { Choice } from '../../actors/workflows/contract.ts'
import type { ApplyOptions } from '../../actors/workspace/apply.ts'
import { count } from '../../machines/base/amounts.ts'
import { inEnglish, msg } from '../../machines/base/message.ts'
import { quote } from '../../machines/shell/quote.ts'
import { json } from '../render/format.ts'
import { loadHostWorkflow } from '../workflows/table.ts'
import type { Terminal } from './terminal.ts'

const setAsideOption = ['--include-set-aside', "with a contestant's changes to what judges it"] as const

export function addResultVerbs(root: Command, { name, open, confirm, print, printPatch }: Terminal): void {
  root
    .command('diff <id> [which]')
    .description("print the result, or an attempt's or a contestant's change, as a patch")
    .option(...setAsideOption)
    .action(async (id: string, which: string | undefined, options: Choice) => {
      printPatch(await (await open()).results.diff(id, { ...options, name: which }))
    })

  root
    .command('apply <id> [which]')
    .description('put the result, an attempt or a contestant into the working tree, uncommitted')
    .option(...setAsideOption)
    .option('--replace-committed', 'take an earlier result of the run out, although you have committed it')
    .option('--dry-run', 'list the files that would change, and change nothing')
    .option('--undo', 'take the latest apply back')
    .action(
      async (id: string, which: string | undefined, options: Choice & ApplyOptions & { undo?: true }) => {
        const { results, catalog } = await open()
        const { paths, committed, setAside } = options.undo
          ? { paths: await results.undo(id, options), committed: [], setAside: [] }
          : await results.applyInDetail(id, { ...options, name: which })
        const done = options.dryRun ? 'Would change' : options.undo ? 'Restored' : 'Changed'
        print(
          `${done} ${count(paths.length, 'file')} in ${catalog.summary(id).repository}: ${paths.join(', ')}`,
        )
        if (setAside.length > 0)
          print(
            `Left out, because they were set aside: the changes to what judges it in ${setAside.join(', ')}. Add --include-set-aside to take them too.`,
          )
        if (committed.length > 0)
          print(
            `Another result of this run stays in ${committed.join(', ')}, because you have committed it. The two were never checked together. Apply with --replace-committed to take it out.`,
          )
        if (done === 'Changed') print(`Nothing is committed. \`${name} apply ${id} --undo\` takes it back.`)
      },
    )

  root
    .command('branch <id> [which]')
    .description('make a branch of the result, under your git identity')
    .option('--name <branch>', 'its name; by default, one from the run')
    .option(...setAsideOption)
    .option('--json', 'print JSON')
    .action(async (id: string, which: string | undefined, options: Choice & { json?: true }) => {
      const { results, catalog } = await open()
      const choice = { name: which, branch: options.name, includeSetAside: options.includeSetAside }
      const { name: branch, base, tip: commit, notes } = inEnglish(await results.branch(id, choice))
      const run = await catalog.storedReport(id)
      const workflow = await loadHostWorkflow(run.kind)
      if (workflow.outcome(run) !== 'win') notes.push('The run has not shown a win.')
      else if (workflow.isResult?.(run, which) === false)
        notes.push('The verdict is about another result of the run.')
      if (options.json) return print(json({ branch, base, commit, notes }))
      print(
        [
          `Made the branch ${branch}, on top of ${base.slice(0, 12)}.`,
          ...notes.map((note) => `Note: ${note}`),
          'Nothing is pushed. To open a pull request:',
          `  git push origin ${quote(branch)}`,
          `  troupe report ${id} | gh pr create --head ${quote(branch)} --fill --body-file -`,
        ].join('\n'),
      )
    })

  root
    .command('discard <id>')
    .description('delete a run with its results, branch and logs')
    .action(async (id: string) => {
      const { results, catalog } = await open()
      const question = `The result of run ${id} is not applied, and will be lost. Discard it?`
      if (confirm && (await catalog.application(id)).unappliedResult !== null && !(await confirm(question)))
        throw new TroupeError(
          msg`Run ${id} was not discarded.`,
          msg`\`${name} apply ${id}\` takes its result.`,
        )
      print([...(await results.discard(id)), `Discarded run ${id}.`].join('\n'))
    })
}
