// What one repository adds to the config: its troupe.yml, and the evaluators that were drafted for it.
import type { Caps, Gate, Registration } from '../../config/evaluator.ts'
import type { Settings } from '../../config/settings.ts'
import type { Approval, Approvals, StoredDraft } from '../../store/approvals.ts'
import { withCaps, withGates } from '../../work/measuring/registration.ts'
import type { OwnEvaluator } from '../../work/measuring/spec.ts'
import { readRepositoryFile, type RepositoryFile } from './repository-file.ts'

export interface Setup {
  root: string
  file: (RepositoryFile & { approval: Approval | null }) | undefined
  /** Without those whose id another evaluator has taken since. */
  drafts: StoredDraft[]
}

/** What a person typed for one run. */
export interface Typed {
  evaluator?: Registration
  gates?: Gate[]
  caps?: Caps
}

export async function readSetup(root: string, approvals: Approvals, { research }: Settings): Promise<Setup> {
  const file = await readRepositoryFile(root)
  const taken = [...research.evaluatorRegistrations, ...(file?.config.research.evaluatorRegistrations ?? [])]
  return {
    root,
    file: file && { ...file, approval: approvals.trustOf(root, file.digest) ?? null },
    drafts: approvals
      .drafts(root)
      .filter(({ registration }) => !taken.some(({ id }) => id === registration.id)),
  }
}

/** What was not approved in a terminal stays in the sandbox, as an evaluator from the page does. */
export function ownEvaluators({
  file,
  drafts,
}: Setup): Required<Pick<OwnEvaluator, 'origin' | 'registration'>>[] {
  const confined = (registration: Registration, approval: Approval | null): Registration =>
    approval === 'terminal' ? registration : { ...registration, sandbox: 'always' }
  return [
    ...(file?.config.research.evaluatorRegistrations ?? []).map((one) => ({
      origin: 'file' as const,
      registration: confined(one, file?.approval ?? null),
    })),
    ...drafts.map(({ registration }) => ({
      origin: 'draft' as const,
      registration: confined(registration, null),
    })),
  ]
}

/** The settings for one run, whether or not they are approved yet. The repository's win over the config's. */
export function settingsFor(
  config: Settings,
  setup: Setup,
  evaluatorId: string | undefined,
  { evaluator, gates = [], caps }: Typed = {},
): { settings: Settings; ownEvaluator: OwnEvaluator } {
  const { arena, workspace } = setup.file?.config ?? {}
  const own = [
    ...(evaluator ? [{ origin: 'typed' as const, registration: evaluator }] : []),
    ...ownEvaluators(setup),
  ]
  const all = [...own.map(({ registration }) => registration), ...config.research.evaluatorRegistrations]
  const evaluatorRegistrations = all
    .filter(({ id }, index) => all.findIndex((one) => one.id === id) === index)
    .map((one) => (one.id === evaluatorId ? withCaps(withGates(one, gates), caps) : one))
  return {
    settings: {
      ...config,
      research: { ...config.research, evaluatorRegistrations },
      arena: {
        ...config.arena,
        checks: arena?.checks ?? config.arena.checks,
        protectedGlobs: [...config.arena.protectedGlobs, ...(arena?.protectedGlobs ?? [])],
      },
      workspace: { ...config.workspace, ...workspace },
    },
    ownEvaluator: {
      ...own.find(({ registration }) => registration.id === evaluatorId),
      ...(gates.length > 0 && { addedGates: gates }),
      ...(caps && { caps }),
    },
  }
}
