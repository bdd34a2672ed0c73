// The verbs that people type, the same in the CLI and after /troupe.
import { Command, CommanderError, Option } from 'commander'
import { messageOf, TroupeError } from '../../actors/base/errors.ts'
import { InvalidInput } from '../../actors/base/problems.ts'
import { kinds, loadWorkflow } from '../../actors/workflows/table.ts'
import { msg, verbatim } from '../../machines/base/message.ts'
import type { Status } from '../../machines/lifecycle/ending.ts'
import { json } from '../render/format.ts'
import { markdownReport } from '../render/markdown-report.ts'
import { dataReport, fullReport } from '../render/report.ts'
import { runsTable } from '../render/runs-table.ts'
import { statusLines } from '../render/runs.ts'
import { loadHostWorkflow } from '../workflows/table.ts'
import { addDoctorVerb } from './doctor-verb.ts'
import { problemLines } from './flag-names.ts'
import { addMachinesVerb } from './machines-verb.ts'
import { addResultVerbs } from './result-verbs.ts'
import { carryOn, openFor, withWaitOptions, type WaitOptions } from './resuming.ts'
import { addSetupVerbs } from './setup-verbs.ts'
import { addSteeringVerbs } from './steering-verbs.ts'
import { ReportedFailure, type Terminal } from './terminal.ts'
import { addTurnVerbs } from './turn-verbs.ts'

const listedRuns = 50

/** Returns the exit code, which is 1 for a failure and 2 for a wrong command line. */
export async function runVerb(terminal: Terminal, argvFor: (root: Command) => string[]): Promise<number> {
  try {
    const root = await program(terminal)
    const argv = argvFor(root)
    await root.parseAsync(argv.length === 0 ? ['runs'] : argv, { from: 'user' })
    return 0
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
    if (error instanceof ReportedFailure) return error.exitCode
    terminal.printError(error instanceof InvalidInput ? problemLines(error) : messageOf(error))
    return error instanceof InvalidInput ? 2 : 1
  }
}

export async function program(terminal: Terminal): Promise<Command> {
  const { name, shell, open, start, print, printError } = terminal
  const root = new Command(name)
    .description("Starts, shows and steers Troupe's work.")
    .exitOverride()
    .showHelpAfterError(`(${name} help lists the commands)`)
    .configureOutput({
      writeOut: (text) => print(text.trimEnd()),
      writeErr: (text) => printError(text.trimEnd()),
    })
  const verb = (usage: string, description: string): Command => root.command(usage).description(description)

  verb('runs', `list the latest ${listedRuns} runs, newest first`)
    .alias('list')
    .option('--all', 'list every run')
    .option('--json', 'print every run as JSON')
    .action(async (options: { all?: true; json?: true }) => {
      const { catalog } = await open()
      if (options.json) return print(json(catalog.list()))
      if (options.all) return print(runsTable(catalog.list()))
      const runs = catalog.list(listedRuns + 1)
      print(runsTable(runs.slice(0, listedRuns)))
      if (runs.length > listedRuns) print(`\`${name} runs --all\` lists the older ones too.`)
    })

  verb('show <id>', "show a run's state, results and spend")
    .option('--json', 'print JSON')
    .action(async (id: string, options: { json?: true }) => {
      const report = await (await open()).catalog.report(id)
      print(options.json ? json(report) : await fullReport(report))
    })

  verb('report <id>', "write a run's result as Markdown, or a research run's attempts as data")
    .addOption(new Option('--tsv', 'print the attempts as TSV').conflicts('json'))
    .option('--json', 'print the attempts as JSON')
    .action(async (id: string, options: { tsv?: true; json?: true }) => {
      const report = await (await open()).catalog.report(id)
      if (!options.tsv && !options.json)
        return print(await markdownReport(report, await (await openFor(terminal, id)).provenance(id)))
      const data = await dataReport(report, options.json ? 'json' : 'tsv')
      if (data !== undefined) return print(data)
      const { noun } = await loadWorkflow(report.kind)
      throw new TroupeError(
        msg`Run ${id} is ${noun}, which has no attempts.`,
        msg`Use \`${name} show ${id} --json\`.`,
      )
    })

  verb('log <id>', 'show what has happened in a run, with the times').action(async (id: string) => {
    const { catalog } = await open()
    const events = catalog.events(catalog.row(id).id)
    print(events.map(({ at, text }) => `${new Date(at).toLocaleString('sv-SE')}  ${text}`).join('\n'))
  })

  addResultVerbs(root, terminal)
  addSteeringVerbs(root, terminal)

  async function stop(id: string, action: 'pause' | 'cancel', wanted: Status): Promise<void> {
    const { controls, catalog } = await open()
    await controls[action](id, 'person')
    const run = catalog.summary(id)
    if (run.status !== wanted) throw new TroupeError(verbatim(statusLines(run)), msg`It is not ${wanted}.`)
    print(statusLines(run))
  }

  verb('pause <id>', 'stop a run so that it can resume').action((id: string) => stop(id, 'pause', 'paused'))

  verb('cancel <id> [contestant]', 'end a run, or one contestant, for good; what it kept stays').action(
    async (id: string, contestant: string | undefined) => {
      if (contestant === undefined) await stop(id, 'cancel', 'cancelled')
      else print(`${await (await open()).steering.withdraw(id, contestant)} is cancelled. The others go on.`)
    },
  )

  withWaitOptions(verb('resume <id>', 'carry on with a paused or interrupted run'), terminal).action(
    async (id: string, options: WaitOptions) => carryOn(terminal, await open(), id, options),
  )

  if (shell !== undefined) {
    verb('wait <id>', 'follow a run until it ends or pauses')
      .option('--json', 'print the run as JSON at the end')
      .action((id: string, options: { json?: true }) => shell.wait(id, { ...options, resumes: false }))
    addSetupVerbs(root, terminal, shell)
  }

  addDoctorVerb(root, terminal)
  addMachinesVerb(root, terminal)
  for (const kind of kinds) {
    const workflow = await loadHostWorkflow(kind)
    const starting = root.command(kind)
    workflow.defineStartVerb(starting, (request) => start(kind, request, starting.opts()))
    if (shell !== undefined)
      starting
        .option('-C, --repository <folder>', 'work as if in this folder')
        .option('--json', 'print the run as JSON at the end')
    workflow.addVerbs?.(root, terminal)
  }
  addTurnVerbs(root, terminal)
  return root
}
