import { isDeepStrictEqual } from 'node:util'
import { isFinal } from '../../machines/ending.ts'
import { repositoryFor } from '../access.ts'
import { TroupeError } from '../errors.ts'
import type { Caller } from '../ports.ts'
import type { Store } from '../store/store.ts'
import type { ResearchRequest } from './request.ts'
import { readResearchSpec, type ResearchSpec } from './spec.ts'

/** A paused run holds its place too: it may resume at any moment. */
export function admitResearch(store: Store, spec: ResearchSpec, maxActive: number): void {
  const { commonDir, root } = spec.workspace.repository
  const others = store.runs
    .inRepository(commonDir, 'research')
    .map((row) => ({ ...row, tag: readResearchSpec(row.spec).tag }))
  const active = others.filter(({ status }) => !isFinal(status))
  if (active.length >= maxActive) {
    throw new TroupeError(
      `${root} already has an active research run: ${active.map(({ id, tag, status }) => `${id} (${tag}, ${status})`).join(', ')}.`,
      'Wait for it, resume it, or cancel it. A person can raise research.maxActiveRunsPerRepository.',
    )
  }
  const namesake = active.find(({ tag }) => tag === spec.tag)
  if (namesake !== undefined)
    throw new TroupeError(`Run ${namesake.id} has the run_tag "${spec.tag}".`, 'Use a new run_tag.')
}

/** A resume may repeat the run's arguments, but not change them. */
export async function requireSameArguments(
  spec: ResearchSpec,
  request: Partial<ResearchRequest>,
  caller: Caller,
): Promise<void> {
  const { root, git } = spec.workspace.repository
  const stored: Record<keyof ResearchRequest, unknown> = {
    objective: spec.objective,
    run_tag: spec.tag,
    evaluator_id: spec.evaluator.id,
    mutable_globs: spec.mutableGlobs,
    max_experiments: spec.maxExperiments,
    target: spec.target,
    timeout_ms: spec.timeoutMs,
    constraints: spec.constraints,
    repository: root,
  }
  const repository = request.repository && (await repositoryFor(caller, request.repository, git)).root
  const given: Record<string, unknown> = { ...request, repository }
  const differing = Object.entries(stored).filter(
    ([name, value]) => given[name] !== undefined && !isDeepStrictEqual(given[name], value),
  )
  if (differing.length === 0) return
  throw new TroupeError(
    `A run resumes as it was started, and these arguments differ: ${differing.map(([name, value]) => `${name} (it is ${JSON.stringify(value)})`).join(', ')}.`,
    'The run is unchanged. Call again with only resume_run_id.',
  )
}
