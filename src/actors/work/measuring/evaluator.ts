import { joined, msg, verbatim, type Message } from '../../../machines/base/message.ts'
import { showCommand } from '../../base/command-line.ts'
import { clipStart, plain, someOf } from '../../base/text.ts'
import type { Gate, Registration } from '../../config/evaluator.ts'
import type { Settings } from '../../config/settings.ts'
import type { Sample } from '../../store/measurements.ts'
import type { Fingerprint } from '../../workspace/fingerprint.ts'
import type { CommitCommand, CommitOutcome, CommitRunner } from '../command-at-commit.ts'
import { denialHint, explainFailure } from '../confined-command.ts'
import { readMetric } from '../metrics/read.ts'
import { missingTests, type TestReport } from '../test-reports/report.ts'
import { hideArguments, hideEnvironment } from './registration.ts'
import type { MeasuredSpec } from './spec.ts'
import { registrationOf, requireSameFiles, requireSameRegistration } from './unchanged.ts'

export interface Measurement {
  sample: Sample
  /** The evaluator's files and data as this measurement found them. */
  inputs: Fingerprint | null
}

export type EvaluatorConfig = Pick<Settings, 'research' | 'workspace'>

export type Place = Pick<
  CommitCommand,
  'actor' | 'step' | 'slot' | 'parent' | 'isCold' | 'warmsUp' | 'isTimed'
>

/** What the first gate to fail had to say, or else the tests that each gate ran. */
export type Gating = { failure: Message } | { tests: (TestReport | null)[] }

const gateOutputChars = 3000

/** A run's evaluator. The command comes from the config, and must be the one that the run began with. */
export class Evaluator {
  readonly #spec: MeasuredSpec
  readonly #config: EvaluatorConfig
  readonly #commands: CommitRunner
  #registration: Registration | undefined

  constructor(spec: MeasuredSpec, config: EvaluatorConfig, commands: CommitRunner) {
    this.#spec = spec
    this.#config = config
    this.#commands = commands
  }

  /** The same evaluator, with its commands run elsewhere. */
  runningIn(commands: CommitRunner): Evaluator {
    const evaluator = new Evaluator(this.#spec, this.#config, commands)
    evaluator.#registration = this.registration
    return evaluator
  }

  get commandLine(): string {
    const { command, args } = this.registration
    return showCommand([command, ...args])
  }

  hideArguments(text: string): string {
    return hideArguments(text, this.registration)
  }

  requireSameRegistration(): void {
    requireSameRegistration(this.#spec, this.registration)
  }

  requireSameFiles(signal: AbortSignal): Promise<void> {
    return requireSameFiles(this.#spec, signal)
  }

  async measure(commit: string, place: Place, signal: AbortSignal): Promise<Measurement> {
    const { registration } = this
    const { metricFile: resultFile, gates } = registration
    const builds = gates.map(({ command, args }) => [command, ...args])
    const outcome = await this.#run(registration, commit, { ...place, builds, resultFile }, signal)
    const { failure, inputs, changedInputs, ms } = outcome
    const reading =
      failure !== null
        ? { problem: msg`The evaluator ${explainFailure(outcome)}` }
        : changedInputs.length > 0
          ? {
              problem: msg`The protected ${someOf(changedInputs)} changed while the evaluator ran. If that is its output, it must go outside evaluatorFiles.`,
            }
          : readMetric(registration, outcome)
    if ('problem' in reading)
      return { inputs, sample: { problem: hideEnvironment(reading.problem, registration), ms } }
    return { inputs, sample: { ...reading, ms } }
  }

  /** `baseTests` are those that each gate ran on the base, as far as that is known. */
  async gate(
    commit: string,
    place: Place,
    baseTests: (TestReport | null)[],
    signal: AbortSignal,
  ): Promise<Gating> {
    const { registration } = this
    const tests: (TestReport | null)[] = []
    for (const [index, gate] of registration.gates.entries()) {
      const step = `${place.step}-${index + 1}`
      const outcome = await this.#run(gate, commit, { ...place, step, readsTests: true }, signal)
      const { stdout, stderr, wasDenied } = outcome
      const failure = outcome.failure ?? missingTests(baseTests[index] ?? null, outcome.tests)
      tests.push(outcome.tests)
      if (failure === null) continue
      // Test runners report on either stream.
      const said = [stdout, stderr].map((text) => verbatim(clipStart(plain(text).trim(), gateOutputChars)))
      const lines = [
        msg`The gate \`${showCommand([gate.command, ...gate.args])}\` ${failure}.`,
        ...said,
        wasDenied && denialHint,
      ]
      return { failure: hideEnvironment(joined(lines, '\n'), registration) }
    }
    return { tests }
  }

  #run(
    { command, args }: Gate,
    commit: string,
    place: Place & Pick<CommitCommand, 'builds' | 'readsTests' | 'resultFile'>,
    signal: AbortSignal,
  ): Promise<CommitOutcome> {
    const { cwd, environment: env, sandbox = this.#config.workspace.sandbox } = this.registration
    const { timeoutMs, evaluator } = this.#spec
    const watch = Object.keys(evaluator.files)
    return this.#commands.run(
      { ...place, commit, argv: [command, ...args], cwd, env, timeoutMs, sandbox, watch },
      signal,
    )
  }

  /** Read once, so that an edit in the page cannot change what a live run measures. */
  get registration(): Registration {
    return (this.#registration ??= registrationOf(this.#spec, this.#config))
  }
}
