import { parseArguments } from '../../actors/base/validate.ts'
import { commandOf, registrationSchema } from '../../actors/config/evaluator.ts'
import { limitsFrom } from '../../actors/config/limit-lines.ts'
import type { Starter } from '../../actors/runs/starts.ts'
import type { Troupe } from '../../actors/runs/troupe.ts'
import { withBenchmarkFiles } from '../../actors/work/protection/benchmark-files.ts'
import { requireWritingRights } from '../../actors/workflows/access.ts'
import { inEnglish } from '../../machines/base/message.ts'
import { trialText, valueOf } from '../render/trial.ts'
import type { DraftRequest } from './draft-schema.ts'

export async function draftEvaluator(
  troupe: Troupe,
  request: DraftRequest,
  starter: Starter,
  signal: AbortSignal,
): Promise<string> {
  const { id, metric_name, metric_file, metric_pattern, direction = 'minimize', gates = [] } = request
  const { holdout_command, holdout_files, screen_command } = request
  requireWritingRights(starter)
  const before = await troupe.setupAt(starter.cwd)
  before.requireFreeId(id)
  const isTimed = (metric_name ?? metric_file ?? metric_pattern) === undefined
  const given = {
    id,
    ...commandOf(request.command),
    metricName: metric_name ?? (isTimed ? 'ms' : 'value'),
    metricDirection: direction,
    metricParserVersion: isTimed ? 'wall-time-v1' : 'auto-v1',
    metricPattern: metric_pattern,
    metricFile: metric_file,
    evaluatorFiles: request.protected_files ?? [],
    gates: gates.map(commandOf),
    limits: limitsFrom({ min: request.at_least ?? [], max: request.at_most ?? [] }),
    holdout: (holdout_command ?? holdout_files) && {
      ...(holdout_command && commandOf(holdout_command)),
      files: holdout_files ?? [],
    },
    screen: screen_command && commandOf(screen_command),
    sandbox: 'always',
  }
  const registration = await withBenchmarkFiles(
    parseArguments(registrationSchema, given, 'it'),
    before.repository,
  )

  const report = inEnglish(await troupe.check(id, { ...starter, typed: { evaluator: registration } }, signal))
  const trial = {
    value: valueOf(report),
    unit: report.unit,
    noise: report.noise,
    ms: report.evaluationMs ?? 0,
  }
  // A person may have approved the earlier draft meanwhile.
  const after = await troupe.setupAt(starter.cwd)
  after.saveDraft({ registration, trial })
  return [
    trialText(report),
    `It protects: ${registration.evaluatorFiles.join(', ') || 'no file'}.`,
    `It is saved as the draft "${id}". Give that as evaluator_id, and the person is asked to approve it.`,
  ].join('\n')
}
