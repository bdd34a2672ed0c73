import { InvalidArgumentError, type Command } from 'commander'
import { TroupeError } from '../../actors/base/errors.ts'
import { findTask, reportTask, summarizeTask } from '../../actors/turn/status.ts'
import { count } from '../../machines/base/amounts.ts'
import { inEnglish, verbatim } from '../../machines/base/message.ts'
import { json } from '../render/format.ts'
import { ledgerText } from '../render/ledger.ts'
import { askedReviewText, taskReportText, tasksTable } from '../render/tasks.ts'
import type { Terminal } from './terminal.ts'

const listedTasks = 50

export function addTurnVerbs(root: Command, { open, print, here, name, review }: Terminal): void {
  root
    .command('status [task]')
    .description("show the latest task's context, review, spend and decisions, or another's")
    .option('--json', 'print JSON')
    .action(async (id: string | undefined, options: { json?: true }) => {
      const troupe = await open()
      const { store } = troupe
      const latest =
        here.sessionId === undefined ? store.tasks.newestFirst(1)[0] : store.tasks.latestOf(here.sessionId)
      const row = id === undefined ? latest : findTask(store, id)
      const report = row && inEnglish(reportTask(troupe, row))
      if (options.json) print(json(report ?? null))
      else
        print(
          report
            ? taskReportText(report)
            : 'There is no task yet. One starts with each message to the agent.',
        )
    })

  root
    .command('review')
    .description("in a session, have the reviewer check the latest turn's change now")
    .option('--json', 'print JSON')
    .action(async (options: { json?: true }) => {
      if (review === undefined)
        throw new TroupeError(
          verbatim("A review needs a session's model and conversation."),
          verbatim('Type /troupe review in that session. `troupe status` then shows the findings here.'),
        )
      const result = inEnglish(await review())
      print(options.json ? json(result) : askedReviewText(result))
    })

  root
    .command('tasks')
    .description(`list the latest ${listedTasks} tasks, newest first`)
    .option('--json', 'print JSON')
    .action(async (options: { json?: true }) => {
      const troupe = await open()
      const tasks = troupe.store.tasks
        .newestFirst(listedTasks)
        .map((row) => inEnglish(summarizeTask(troupe, row)))
      print(options.json ? json(tasks) : tasksTable(tasks))
    })

  const ledgerVerb = root
    .command('ledger')
    .description('show what has been learned of each model; approve, reject or revert a lesson')
    .option('--json', 'print JSON')
    .action(async (options: { json?: true }) => {
      const { store, ledger } = await open()
      const pages = (here.workspace === undefined ? store.lessons.workspaces() : [here.workspace]).map(
        (workspace) => ({
          workspace,
          weights: ledger.weights(workspace),
          lessons: inEnglish(store.lessons.in(workspace)),
        }),
      )
      print(options.json ? json(pages) : ledgerText(pages, name))
    })

  for (const [verb, done] of [
    ['approve', 'Approved'],
    ['reject', 'Rejected'],
    ['revert', 'Reverted'],
  ] as const) {
    ledgerVerb
      .command(verb)
      .argument('<lesson...>', 'ids from the ledger', lessonIds)
      .action(async (ids: number[]) => {
        ;(await open()).ledger.settle(verb, ids)
        print(`${done} ${count(new Set(ids).size, 'lesson')}.`)
      })
  }
}

function lessonIds(word: string, earlier: number[] = []): number[] {
  if (!/^\d+(?:,\d+)*,?$/.test(word)) throw new InvalidArgumentError("A lesson's id is a whole number.")
  return [...earlier, ...word.split(',').filter(Boolean).map(Number)]
}
