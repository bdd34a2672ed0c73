// Paths in a terminal start where the person is, and a run's start at the repository's root.
import { realpath } from 'node:fs/promises'
import { relative, sep } from 'node:path'
import { commandOf } from '../../../actors/config/evaluator.ts'
import { gitSettingsOf, type LimitSettings } from '../../../actors/config/limits.ts'
import { environmentWithoutSecrets } from '../../../actors/process/environment.ts'
import type { StartRequest } from '../../../actors/runs/start-queue.ts'
import { withBenchmarkFiles } from '../../../actors/work/protection/benchmark-files.ts'
import { findRepository } from '../../../actors/workspace/repository.ts'
import { fromRoot, typedEvaluator, type EvaluatorOptions } from '../evaluator-options.ts'
import { capsOf } from '../run-options.ts'

export type TypedRequest = Omit<StartRequest, 'kind' | 'isReserved'>

const isGlobs = (name: string, value: unknown): value is string[] =>
  name.endsWith('_globs') && value !== undefined

export async function typedRequest(
  cwd: string,
  limits: LimitSettings,
  given: Record<string, unknown>,
  options: EvaluatorOptions,
): Promise<TypedRequest> {
  const repository = await findRepository(cwd, gitSettingsOf(limits))
  const folder = relative(repository.root, await realpath(cwd)).replaceAll(sep, '/') || '.'
  const request = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [
      name,
      isGlobs(name, value) ? value.map((glob) => fromRoot(folder, glob)) : value,
    ]),
  )
  const { run, gate } = options
  const editable = request.mutable_globs as string[] | undefined
  const evaluator =
    run === undefined
      ? undefined
      : await withBenchmarkFiles(typedEvaluator({ ...options, run }, folder), repository, editable)
  return {
    request,
    cwd,
    environment: environmentWithoutSecrets(),
    typed: { evaluator, gates: gate?.map(commandOf), caps: capsOf(options) },
  }
}
