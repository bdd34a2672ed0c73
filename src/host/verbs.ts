// The verbs that people type, the same in the CLI and after /troupe.
import { Command, CommanderError } from 'commander'
import { messageOf, TroupeError } from '../actors/errors.ts'
import { listSome } from '../actors/text.ts'
import type { Troupe } from '../actors/troupe.ts'
import { count } from '../machines/spend.ts'
import { fullReport } from './render/report.ts'
import { runsTable, statusLines } from './render/runs.ts'

export interface Terminal {
  name: string
  open: () => Promise<Troupe> | Troupe
  /** Returns what to tell the person. */
  resume: (troupe: Troupe, id: string) => Promise<string> | string
  print: (text: string) => void
  printPatch: (patch: Buffer) => void
  printError: (text: string) => void
}

/** Returns the exit code: 0, 1 for a failure, or 2 for a wrong command line. */
export async function runVerb(terminal: Terminal, argv: string[]): Promise<number> {
  try {
    await program(terminal).parseAsync(argv.length === 0 ? ['runs'] : argv, { from: 'user' })
    return 0
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
    terminal.printError(messageOf(error))
    return 1
  }
}

function program({ name, open, resume, print, printPatch, printError }: Terminal): Command {
  const root = new Command(name)
    .description("Shows and steers Troupe's runs.")
    .exitOverride()
    .showHelpAfterError(`(${name} help lists the commands)`)
    .configureOutput({
      writeOut: (text) => print(text.trimEnd()),
      writeErr: (text) => printError(text.trimEnd()),
    })
  const verb = (usage: string, description: string): Command => root.command(usage).description(description)
  const json = (value: unknown): string => JSON.stringify(value, null, 2)

  verb('runs', 'list the runs, newest first')
    .alias('list')
    .option('--json', 'print JSON')
    .action(async (options: { json?: true }) => {
      const runs = (await open()).catalog.list()
      print(options.json ? json(runs) : runsTable(runs))
    })

  verb('show <id>', "show a run's state, attempts and spend")
    .option('--json', 'print JSON')
    .action(async (id: string, options: { json?: true }) => {
      const report = (await open()).catalog.report(id)
      print(options.json ? json(report) : fullReport(report))
    })

  verb('log <id>', 'show what has happened in a run, with the times').action(async (id: string) => {
    const { catalog } = await open()
    const events = catalog.events(catalog.row(id).id)
    print(events.map(({ at, text }) => `${new Date(at).toLocaleString('sv-SE')}  ${text}`).join('\n'))
  })

  verb('diff <id> [attempt]', "print the result, or one attempt's change, as a patch").action(
    async (id: string, choice: string | undefined) =>
      printPatch(await (await open()).results.diff(id, choice)),
  )

  verb('apply <id>', 'put the result into the working tree, without staging or committing it')
    .option('--undo', 'take an apply back')
    .action(async (id: string, options: { undo?: true }) => {
      const { results, catalog } = await open()
      const paths = await (options.undo ? results.undo(id) : results.apply(id))
      const files = `${count(paths.length, 'file')} in ${catalog.summary(id).repository}: ${listSome(paths, 20)}`
      print(
        options.undo
          ? `Restored ${files}`
          : `Changed ${files}\nNothing is committed. \`${name} apply ${id} --undo\` takes it back.`,
      )
    })

  const stops = [
    ['pause', 'paused', 'stop a run so that it can resume'],
    ['cancel', 'cancelled', 'end a run for good; what it kept stays'],
  ] as const
  for (const [action, wanted, description] of stops) {
    verb(`${action} <id>`, description).action(async (id: string) => {
      const { controls, catalog } = await open()
      await controls[action](id, 'person')
      const run = catalog.summary(id)
      if (run.status !== wanted) throw new TroupeError(statusLines(run), `It is not ${wanted}.`)
      print(statusLines(run))
    })
  }

  verb('resume <id>', 'carry on with a paused or interrupted run').action(async (id: string) =>
    print(await resume(await open(), id)),
  )

  verb('discard <id>', 'delete a run with its results, branch and logs').action(async (id: string) => {
    const lines = await (await open()).results.discard(id)
    print([...lines, `Discarded run ${id}.`].join('\n'))
  })

  return root
}
