// A run measures with the evaluator that it began with, or not at all.
import { msg } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { someOf } from '../../base/text.ts'
import type { Registration } from '../../config/evaluator.ts'
import type { Settings } from '../../config/settings.ts'
import { differingPaths, Fingerprinter, type Fingerprint } from '../../workspace/fingerprint.ts'
import { fieldDigests, withCaps, withGates } from './registration.ts'
import type { MeasuredSpec } from './spec.ts'

const restoreRemedy = msg`Put it back as it was and resume the run, or cancel the run and start a new one.`

export function registrationOf(
  { evaluator }: MeasuredSpec,
  { research }: Pick<Settings, 'research'>,
): Registration {
  const { id, addedGates, caps } = evaluator
  const registration = evaluator.registration ?? research.evaluatorRegistrations.find((one) => one.id === id)
  if (registration !== undefined) return withCaps(withGates(registration, addedGates), caps)
  throw new TroupeError(
    msg`The evaluator "${id}" is not registered in this dsh profile.`,
    msg`Register it as it was and resume the run, or resume it in the profile that started it.`,
  )
}

export function requireSameRegistration({ evaluator }: MeasuredSpec, registration: Registration): void {
  const digests = fieldDigests(registration)
  // Version 0.1.0 also stored digests of the caps, which are not compared.
  const removed = Object.keys(evaluator.fields).filter(
    (name) => /^(metric|limits|holdout)/.test(name) && !(name in digests),
  )
  const fields = [...differingPaths(digests, evaluator.fields), ...removed]
  if (fields.length === 0) return
  throw new TroupeError(
    msg`The registration of the evaluator "${evaluator.id}" has changed: ${fields.join(', ')}.`,
    restoreRemedy,
  )
}

/** Looks at the person's checkout, and not at a worktree. */
export async function requireSameFiles(
  { evaluator, workspace }: MeasuredSpec,
  signal?: AbortSignal,
): Promise<void> {
  const expected = { ...evaluator.files, ...evaluator.holdoutFiles }
  requireSameInputs(
    expected,
    await new Fingerprinter().take(workspace.repository.root, Object.keys(expected), signal),
  )
}

export function requireSameInputs(expected: Fingerprint, actual: Fingerprint): void {
  const changed = differingPaths(expected, actual)
  if (changed.length === 0) return
  throw new TroupeError(
    msg`The evaluator's ${someOf(changed)} has changed since the run began.`,
    restoreRemedy,
  )
}
