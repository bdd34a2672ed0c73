import { stripVTControlCharacters } from 'node:util'
import { readMetric } from '../../../machines/measuring/metric.ts'
import { showCommand } from '../../base/command-line.ts'
import { TroupeError } from '../../base/errors.ts'
import { clipStart, listSome, plain } from '../../base/text.ts'
import type { Registration } from '../../config/evaluator.ts'
import type { Settings } from '../../config/settings.ts'
import type { Sample } from '../../store/measurements.ts'
import { differingPaths, Fingerprinter, type Fingerprint } from '../../workspace/fingerprint.ts'
import type { CommitCommand, CommitOutcome, CommitRunner } from '../command-at-commit.ts'
import { denialHint, explainFailure } from '../confined-command.ts'
import { fieldDigests, hideArguments, hideEnvironment } from './registration.ts'
import type { MeasuredSpec } from './spec.ts'

export interface Measurement {
  sample: Sample
  /** The evaluator's files and data as this measurement found them. */
  inputs: Fingerprint | null
}

export type EvaluatorConfig = Pick<Settings, 'research' | 'workspace'>

type Place = Pick<CommitCommand, 'actor' | 'step' | 'slot'>

const gateOutputChars = 3000
const restoreRemedy = 'Put it back as it was and resume the run, or cancel the run and start a new one.'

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

  get commandLine(): string {
    const { command, args } = this.registration
    return showCommand([command, ...args])
  }

  hideArguments(text: string): string {
    return hideArguments(text, this.registration)
  }

  requireSameRegistration(): void {
    const { evaluator } = this.#spec
    const fields = differingPaths(evaluator.fields, fieldDigests(this.registration))
    if (fields.length > 0) {
      throw new TroupeError(
        `The registration of the evaluator "${evaluator.id}" has changed: ${fields.join(', ')}.`,
        restoreRemedy,
      )
    }
  }

  /** Looks at the person's checkout, and not at a worktree. */
  async requireSameFiles(signal: AbortSignal): Promise<void> {
    const { evaluator, workspace } = this.#spec
    const files = await new Fingerprinter().take(
      workspace.repository.root,
      Object.keys(evaluator.files),
      signal,
    )
    requireSameInputs(evaluator.files, files)
  }

  async measure(commit: string, place: Place, signal: AbortSignal): Promise<Measurement> {
    const { registration } = this
    const outcome = await this.#run(registration, commit, place, signal)
    const { failure, inputs, changedInputs, ms } = outcome
    const reading =
      failure !== null
        ? { problem: `The evaluator ${explainFailure(outcome)}` }
        : changedInputs.length > 0
          ? {
              problem: `The protected ${listSome(changedInputs)} changed while the evaluator ran. If that is its output, it must go outside evaluatorFiles.`,
            }
          : readMetric(registration.metricParserVersion, registration.metricName, {
              stdout: stripVTControlCharacters(outcome.stdout),
              ms,
            })
    const safe = 'problem' in reading ? { problem: hideEnvironment(reading.problem, registration) } : reading
    return { inputs, sample: { ...safe, ms } }
  }

  /** Returns what the first gate to fail had to say. */
  async gate(commit: string, place: Place, signal: AbortSignal): Promise<string | undefined> {
    const { registration } = this
    for (const [index, gate] of registration.gates.entries()) {
      const { failure, stdout, stderr, wasDenied } = await this.#run(
        gate,
        commit,
        { ...place, step: `${place.step}-${index + 1}` },
        signal,
      )
      if (failure === null) continue
      // Test runners report on either stream.
      const said = [stdout, stderr].map((text) => clipStart(plain(text).trim(), gateOutputChars))
      const lines = [
        `The gate \`${showCommand([gate.command, ...gate.args])}\` ${failure}.`,
        ...said,
        wasDenied && denialHint,
      ]
      return hideEnvironment(lines.filter(Boolean).join('\n'), registration)
    }
    return undefined
  }

  #run(
    { command, args }: Registration['gates'][number],
    commit: string,
    place: Place,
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
    return (this.#registration ??= this.#lookUp())
  }

  #lookUp(): Registration {
    const { id } = this.#spec.evaluator
    const registration = this.#config.research.evaluatorRegistrations.find((candidate) => candidate.id === id)
    if (registration !== undefined) return registration
    throw new TroupeError(
      `The evaluator "${id}" is not registered in this dsh profile.`,
      'Register it as it was and resume the run, or resume it in the profile that started it.',
    )
  }
}

export function requireSameInputs(expected: Fingerprint, actual: Fingerprint): void {
  const changed = differingPaths(expected, actual)
  if (changed.length === 0) return
  throw new TroupeError(
    `The evaluator's ${listSome(changed)} has changed since the run began.`,
    restoreRemedy,
  )
}
