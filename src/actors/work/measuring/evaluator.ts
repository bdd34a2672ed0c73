import { english, joined, msg, verbatim, type Message } from '../../../machines/base/message.ts'
import { present } from '../../../machines/base/present.ts'
import { showCommand } from '../../base/command-line.ts'
import type { DataFolder } from '../../base/data-folder.ts'
import { clipStart, plain, someOf } from '../../base/text.ts'
import type { Gate, Registration } from '../../config/evaluator.ts'
import type { Settings } from '../../config/settings.ts'
import type { Sample } from '../../store/measurements.ts'
import type { Fingerprint } from '../../workspace/fingerprint.ts'
import type { CommitCommand, CommitOutcome, CommitRunner } from '../command-at-commit.ts'
import { denialHint, explainFailure } from '../confined-command.ts'
import { endOfOutput } from '../command-log.ts'
import { readMetric } from '../metrics/read.ts'
import { missingTests, type TestReport } from '../test-reports/report.ts'
import { readLimited, readThosePrinted } from './limited-values.ts'
import { hideArguments, hideEnvironment } from './registration.ts'
import { seedVariable } from './seeds.ts'
import { inSlots } from './slots.ts'
import type { MeasuredSpec } from './spec.ts'
import { registrationOf, requireSameFiles, requireSameRegistration } from './unchanged.ts'

export interface Measurement {
  sample: Sample
  /** The evaluator's files and data as this measurement found them. */
  inputs: Fingerprint | null
  /** The end of what it printed. */
  output: string
  /** It exited with 0 in time, whatever it printed. */
  hasSucceeded: boolean
}

/** Which of an evaluator's commands gives the value. */
export type Role = 'evaluator' | 'screen' | 'holdout'

const subjects: Record<Role, Message> = {
  evaluator: msg`The evaluator`,
  screen: msg`The screen`,
  holdout: msg`The hold-out`,
}

export interface EvaluatorScope {
  settings: Pick<Settings, 'research' | 'workspace'>
  folder: Pick<DataFolder, 'locks'>
}

export type Place = Pick<
  CommitCommand,
  'actor' | 'step' | 'slot' | 'parent' | 'isCold' | 'warmsUp' | 'isTimed' | 'site'
> & { seed: number }

/** What the first gate to fail had to say, or else the tests that each gate ran. */
export type Gating = { failure: Message } | { tests: (TestReport | null)[]; ms: number }

const gateOutputChars = 3000

/** A run's evaluator. The command comes from the config, and must be the one that the run began with. */
export class Evaluator {
  readonly #spec: MeasuredSpec
  readonly #scope: EvaluatorScope
  readonly #commands: CommitRunner
  #registration: Registration | undefined

  constructor(spec: MeasuredSpec, scope: EvaluatorScope, commands: CommitRunner) {
    this.#spec = spec
    this.#scope = scope
    this.#commands = commands
  }

  /** The same evaluator, with its commands run elsewhere. */
  runningIn(commands: CommitRunner): Evaluator {
    const evaluator = new Evaluator(this.#spec, this.#scope, commands)
    evaluator.#registration = this.registration
    return evaluator
  }

  commandLine(role: Role): string {
    const { command, args } = this.#commandOf(role)
    return showCommand([command, ...args])
  }

  /** Text for a proposer, without the evaluator's arguments and variables. */
  hideSecrets(text: string): string {
    return hideArguments(
      english(hideEnvironment(verbatim(text), this.registration)),
      this.registration,
      this.#spec.workspace.repository.root,
    )
  }

  requireSameRegistration(): void {
    requireSameRegistration(this.#spec, this.registration)
  }

  requireSameFiles(signal: AbortSignal): Promise<void> {
    return requireSameFiles(this.#spec, signal)
  }

  async measure(commit: string, place: Place, role: Role, signal: AbortSignal): Promise<Measurement> {
    const { registration } = this
    const { metricFile: resultFile, gates, holdout } = registration
    const builds = gates.map(({ command, args }) => [command, ...args])
    const watch = role === 'holdout' ? holdout?.files : []
    const outcome = await this.#run(
      this.#commandOf(role),
      commit,
      { ...place, builds, resultFile, watch },
      signal,
    )
    const read = { ...this.#read(outcome, role), site: outcome.site }
    return {
      sample: 'problem' in read ? { ...read, problem: hideEnvironment(read.problem, registration) } : read,
      inputs: outcome.inputs,
      output: endOfOutput(outcome),
      hasSucceeded: outcome.failure === null,
    }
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
    let ms = 0
    for (const [index, gate] of registration.gates.entries()) {
      const step = `${place.step}-${index + 1}`
      const isPreparation = this.#spec.workspace.caches.length > 0 && index < registration.gates.length - 1
      const outcome = await this.#run(
        gate,
        commit,
        { ...place, step, readsTests: true, isPreparation },
        signal,
      )
      const { stdout, stderr, wasDenied } = outcome
      const failure = outcome.failure ?? missingTests(baseTests[index] ?? null, outcome.tests)
      tests.push(outcome.tests)
      ms += outcome.ms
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
    return { tests, ms }
  }

  #commandOf(role: Role): Gate {
    return role === 'evaluator' ? this.registration : present(this.registration[role])
  }

  #read(outcome: CommitOutcome, role: Role): Sample {
    const { registration } = this
    const { failure, changedInputs, ms } = outcome
    if (failure !== null) return { problem: msg`${subjects[role]} ${explainFailure(outcome)}`, ms }
    if (changedInputs.length > 0)
      return {
        problem: msg`The protected ${someOf(changedInputs)} changed while the evaluator ran. If that is its output, it must go outside evaluatorFiles.`,
        ms,
      }
    const reading = readMetric(registration, outcome)
    if ('problem' in reading || role === 'screen' || !registration.limits) return { ...reading, ms }
    const limited = (role === 'holdout' ? readThosePrinted : readLimited)(registration, outcome)
    return Array.isArray(limited) ? { problem: joined(limited, '\n'), ms } : { ...reading, limited, ms }
  }

  #run(
    { command, args }: Gate,
    commit: string,
    {
      seed,
      ...place
    }: Place &
      Partial<Pick<CommitCommand, 'builds' | 'isPreparation' | 'readsTests' | 'resultFile' | 'watch'>>,
    signal: AbortSignal,
  ): Promise<CommitOutcome> {
    const { cwd, environment, slots, sandbox = this.#scope.settings.workspace.sandbox } = this.registration
    const { timeoutMs, evaluator } = this.#spec
    const watch = [...Object.keys(evaluator.files), ...(place.watch ?? [])]
    const env = { [seedVariable]: String(seed), ...environment }
    const commands = slots ? inSlots(this.#commands, slots, this.#scope.folder.locks) : this.#commands
    return commands.run(
      { ...place, commit, argv: [command, ...args], cwd, env, timeoutMs, sandbox, watch },
      signal,
    )
  }

  /** Read once, so that an edit in the page cannot change what a live run measures. */
  get registration(): Registration {
    return (this.#registration ??= registrationOf(this.#spec, this.#scope.settings))
  }
}
