// Runs the same tasks under several arms, with real models. See docs/internals/live-benchmark.md.
import { Command } from 'commander'
import { messageOf } from '../../src/actors/base/errors.ts'
import { addRunOptions, type RunOptions } from './options.ts'
import { report } from './report.ts'
import { start } from './start.ts'
import { importGrades } from './swe-bench.ts'

// pnpm runs a script in the project's root, and paths are meant from where the person is.
if (process.env.npm_lifecycle_event === 'bench:live') process.chdir(process.env.INIT_CWD ?? '.')

const interrupt = new AbortController()
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => interrupt.abort(new Error('Interrupted. The same command carries on.')))

const program = new Command('pnpm bench:live')
addRunOptions(program.command('run <tasks>'))
  .description('run the cases that are not finished yet')
  .action((tasks: string, options: RunOptions) => start(tasks, options, interrupt.signal))
program
  .command('report <out> [grader-reports...]')
  .description("report again, taking in the SWE-bench grader's reports")
  .action((out: string, grades: string[]) => {
    for (const path of grades) importGrades(out, path)
    console.log(report(out))
  })

try {
  await program.parseAsync()
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}
