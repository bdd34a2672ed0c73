import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { mapVerbatim, type Message } from '../../../machines/base/message.ts'
import { hideValues } from '../../base/text.ts'
import type { Caps, Gate, Registration } from '../../config/evaluator.ts'

export function datasetFiles({ dataset }: Registration): string[] {
  return dataset.kind === 'local' ? dataset.files : []
}

/** Every command that it runs. */
export function commandsOf(registration: Registration): Gate[] {
  const { gates, screen, holdout } = registration
  return [registration, ...gates, screen, holdout].filter((command) => command !== undefined)
}

export function withGates(registration: Registration, added: Gate[] = []): Registration {
  return { ...registration, gates: [...registration.gates, ...added] }
}

export function withCaps(registration: Registration, caps: Caps = {}): Registration {
  const { maxConfirmRuns = registration.maxConfirmRuns, maxConfirmMs = registration.maxConfirmMs } = caps
  return { ...registration, maxConfirmRuns, maxConfirmMs }
}

export function protectedPaths(registration: Registration): string[] {
  return [...new Set([...registration.evaluatorFiles, ...datasetFiles(registration)])]
}

/**
 * A digest of each field that decides what is measured, which a cap does not. Runs store these in place of a registration
 * from the config, whose arguments and environment may hold secrets.
 */
export function fieldDigests(registration: Registration): Record<string, string> {
  const {
    id: _id,
    sandbox: _sandbox,
    maxParallelMeasurements: _lanes,
    maxConfirmRuns: _runs,
    maxConfirmMs: _ms,
    maxRepairs: _repairs,
    maxEvaluations: _evaluations,
    screen: _screen,
    slots: _slots,
    runner: _runner,
    cwd = '.',
    environment,
    ...rest
  } = registration
  const fields = {
    ...rest,
    cwd,
    environment: Object.entries(environment).sort(([a], [b]) => (a < b ? -1 : 1)),
  }
  const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex')
  const given = Object.entries(fields).filter(([, value]) => value !== undefined)
  return Object.fromEntries(given.map(([name, value]) => [name, digest(value)]))
}

export function hideEnvironment(message: Message, { environment }: Registration): Message {
  return mapVerbatim(message, (text) => hideValues(text, Object.values(environment)))
}

/** The names of the repository's files are no secret: the agent can see them, and must be told if it edits one. */
export function hideArguments(text: string, registration: Registration, root: string): string {
  const isFile = (value: string): boolean =>
    !isAbsolute(value) && existsSync(join(root, registration.cwd ?? '.', value))
  const values = registration.args.flatMap((arg) => [arg, arg.slice(arg.indexOf('=') + 1)])
  return hideValues(
    text,
    values.filter((value) => !isFile(value)),
  )
}
