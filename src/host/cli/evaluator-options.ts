// An evaluator that is typed on the command line.
import { posix } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import { commandLineSchema } from '../../actors/base/command-line.ts'
import { parseArguments } from '../../actors/base/validate.ts'
import { commandOf, registrationSchema, type Registration } from '../../actors/config/evaluator.ts'
import { repeated } from './option-values.ts'

export interface EvaluatorOptions {
  run?: string
  minimize?: string
  maximize?: string
  metricPattern?: string
  metricFile?: string
  metricPath?: string
  protect?: string[]
  gate?: string[]
}

const needRun = ['minimize', 'maximize', 'metricPattern', 'metricFile', 'metricPath', 'protect'] as const

export function addEvaluatorOptions(verb: Command): Command {
  return verb
    .option(
      '--run <command>',
      'the benchmark, in quotes; with no metric named, its own time is minimized',
      checked,
    )
    .addOption(
      new Option('--minimize <name>', 'a number that it prints, where lower is better').conflicts('maximize'),
    )
    .option('--maximize <name>', 'the same, where higher is better')
    .option('--metric-pattern <regexp>', 'find the metric by this pattern')
    .option('--metric-file <path>', 'read the metric from this file, which the benchmark writes')
    .option('--metric-path <path>', "the metric's path in the JSON, if that is not its name")
    .option('--protect <path>', 'a file or folder that belongs to the benchmark', repeated)
    .option('--gate <command>', 'a command that must pass first, in quotes', (line, earlier?: string[]) =>
      repeated(checked(line), earlier),
    )
    .hook('preAction', () => {
      const options = verb.opts<EvaluatorOptions>()
      const first = needRun.find((name) => options[name] !== undefined)
      const flag = `--${first?.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`
      if (first !== undefined && options.run === undefined) verb.error(`error: ${flag} needs --run`)
      if (first?.startsWith('metric')) verb.error(`error: ${flag} needs --minimize or --maximize`)
    })
}

function checked(line: string): string {
  const { error } = commandLineSchema.safeParse(line)
  if (error) throw new InvalidArgumentError(error.issues.map(({ message }) => message).join(' '))
  return line
}

/** Its id is its command. `folder` is where the person is, from the repository's root. */
export function typedEvaluator(options: EvaluatorOptions & { run: string }, folder: string): Registration {
  const { run, minimize, maximize, metricPattern, metricFile, metricPath, protect = [] } = options
  const metricName = minimize ?? maximize
  const registration = {
    id: run.trim(),
    ...commandOf(run),
    cwd: folder === '.' ? undefined : folder,
    metricName: metricName ?? 'ms',
    metricDirection: maximize === undefined ? 'minimize' : 'maximize',
    metricParserVersion: metricName === undefined ? 'wall-time-v1' : 'auto-v1',
    metricPattern,
    metricFile: metricFile && fromRoot(folder, metricFile),
    metricPath,
    evaluatorFiles: protect.map((path) => fromRoot(folder, path)),
  }
  return parseArguments(registrationSchema, registration, 'the command')
}

/** An absolute path is left for its schema to refuse. */
export function fromRoot(folder: string, glob: string): string {
  const [, negation = '', path = ''] = /^(!?)(.*)$/s.exec(glob) ?? []
  return posix.isAbsolute(path) || path === '' ? glob : negation + posix.join(folder, path)
}
