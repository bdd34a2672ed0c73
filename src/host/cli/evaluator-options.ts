// An evaluator that is typed on the command line.
import { posix } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import type * as z from 'zod'
import { commandLineSchema } from '../../actors/base/command-line.ts'
import { parseArguments } from '../../actors/base/validate.ts'
import { commandOf, registrationSchema, type Registration } from '../../actors/config/evaluator.ts'
import { limitLineSchema, limitsFrom } from '../../actors/config/limit-lines.ts'
import { slotLineSchema } from '../../actors/config/slot-lines.ts'
import { countFromZero, repeated } from './option-values.ts'
import type { CapOptions } from './run-options.ts'

export interface EvaluatorOptions extends CapOptions {
  run?: string
  minimize?: string
  maximize?: string
  metricPattern?: string
  metricFile?: string
  metricPath?: string
  protect?: string[]
  gate?: string[]
  atMost?: string[]
  atLeast?: string[]
  holdout?: string
  holdoutFile?: string[]
  slot?: string[]
  screen?: string
  maxEvaluations?: number
}

const needRun = [
  'minimize',
  'maximize',
  'metricPattern',
  'metricFile',
  'metricPath',
  'protect',
  'atMost',
  'atLeast',
  'holdout',
  'holdoutFile',
  'slot',
  'screen',
  'maxEvaluations',
] as const

export function addEvaluatorOptions(verb: Command): Command {
  return verb
    .option(
      '--run <command>',
      'the benchmark, in quotes; with no metric named, its own time is minimized',
      checked(commandLineSchema),
    )
    .addOption(
      new Option('--minimize <name>', 'a number that it prints, where lower is better').conflicts('maximize'),
    )
    .option('--maximize <name>', 'the same, where higher is better')
    .option('--metric-pattern <regexp>', 'find the metric by this pattern')
    .option('--metric-file <path>', 'read the metric from this file, which the benchmark writes')
    .option('--metric-path <path>', "the metric's path in the JSON, if that is not its name")
    .option('--protect <path>', 'a file or folder that belongs to the benchmark', repeated)
    .option('--gate <command>', 'a command that must pass first, in quotes', each(commandLineSchema))
    .option(
      '--at-most <name=value>',
      'a limit on another number that it prints, such as peak_mb=100 or peak_mb=110%',
      each(limitLineSchema),
    )
    .option('--at-least <name=value>', 'the same, from below', each(limitLineSchema))
    .option(
      '--holdout <command>',
      'a second benchmark, on which the result must also be better',
      checked(commandLineSchema),
    )
    .option('--holdout-file <path>', 'a file or folder that only the hold-out gets', repeated)
    .option(
      '--slot <NAME=value>',
      'the variables of one slot, such as a GPU; give one for each',
      each(slotLineSchema),
    )
    .hook('preAction', () => {
      const options = verb.opts<EvaluatorOptions>()
      const first = needRun.find((name) => options[name] !== undefined)
      const flag = `--${first?.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`
      if (first !== undefined && options.run === undefined) verb.error(`error: ${flag} needs --run`)
      if (options.holdoutFile && options.holdout === undefined)
        verb.error('error: --holdout-file needs --holdout')
      if (first?.startsWith('metric')) verb.error(`error: ${flag} needs --minimize or --maximize`)
    })
}

/** The options of a typed evaluator that only a search uses. */
export function addSearchOptions(verb: Command): Command {
  return verb
    .option(
      '--screen <command>',
      'a quick benchmark that rejects the plainly bad first',
      checked(commandLineSchema),
    )
    .option(
      '--max-evaluations <count>',
      'how often a proposer may run the benchmark on its edit',
      countFromZero,
    )
}

function checked(schema: z.ZodType): (word: string) => string {
  return (word) => {
    const { error } = schema.safeParse(word)
    if (error) throw new InvalidArgumentError(error.issues.map(({ message }) => message).join(' '))
    return word
  }
}

function each(schema: z.ZodType): (word: string, earlier?: string[]) => string[] {
  return (word, earlier) => repeated(checked(schema)(word), earlier)
}

/** Its id is its command. `folder` is where the person is, from the repository's root. */
export function typedEvaluator(options: EvaluatorOptions & { run: string }, folder: string): Registration {
  const { run, minimize, maximize, metricPattern, metricFile, metricPath, protect = [] } = options
  const { holdout, holdoutFile = [], screen, maxEvaluations } = options
  const boundsIn = (lines: string[] = []): z.output<typeof limitLineSchema>[] =>
    lines.map((line) => limitLineSchema.parse(line))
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
    limits: limitsFrom({ min: boundsIn(options.atLeast), max: boundsIn(options.atMost) }),
    holdout: holdout && { ...commandOf(holdout), files: holdoutFile.map((path) => fromRoot(folder, path)) },
    screen: screen && commandOf(screen),
    maxEvaluations,
    slots: options.slot?.map((line) => slotLineSchema.parse(line)),
  }
  return parseArguments(registrationSchema, registration, 'the command')
}

/** An absolute path is left for its schema to refuse. */
export function fromRoot(folder: string, glob: string): string {
  const [, negation = '', path = ''] = /^(!?)(.*)$/s.exec(glob) ?? []
  return posix.isAbsolute(path) || path === '' ? glob : negation + posix.join(folder, path)
}
