// Registering and trying evaluators.
import * as z from 'zod'
import { commandLineSchema, showCommand } from '../../actors/base/command-line.ts'
import { problemsIn, refusal, type Problem } from '../../actors/base/problems.ts'
import { registrationSchema, type Gate, type Registration } from '../../actors/config/evaluator.ts'
import { limitLines, limitLineSchema, limitsFrom } from '../../actors/config/limit-lines.ts'
import { slotLine, slotLineSchema } from '../../actors/config/slot-lines.ts'
import { withGates } from '../../actors/work/measuring/registration.ts'
import { measuredSpecSchema } from '../../actors/work/measuring/spec.ts'
import { msg } from '../../machines/base/message.ts'
import { personIn } from '../ports/person.ts'
import { handler } from './handler.ts'
import { folder, runId } from './inputs.ts'

/** Commands come as lines, since that is how people type them. The rest is checked as a registration. */
const evaluatorForm = z.looseObject({
  command: commandLineSchema,
  gates: z.array(commandLineSchema),
  atMost: z.array(limitLineSchema).default([]),
  atLeast: z.array(limitLineSchema).default([]),
  holdoutCommand: commandLineSchema.optional(),
  holdoutFiles: registrationSchema.shape.holdout.unwrap().shape.files.default([]),
  screenCommand: commandLineSchema.optional(),
  slots: z.array(slotLineSchema).default([]),
  runner: z.never({ error: 'Only the config file can choose a runner.' }).optional(),
})

type FormKey =
  | 'id'
  | 'cwd'
  | 'evaluatorFiles'
  | 'maxEvaluations'
  | Exclude<Extract<keyof Registration, `metric${string}`>, 'metricUnit'>

export interface EvaluatorForm extends Pick<Registration, FormKey> {
  command: string
  gates: string[]
  atMost: string[]
  atLeast: string[]
  holdoutCommand?: string
  holdoutFiles: string[]
  screenCommand?: string
  slots: string[]
}

export function formOf(registration: Registration): EvaluatorForm {
  const { id, cwd, evaluatorFiles, metricName, metricDirection, metricParserVersion } = registration
  const { metricPattern, metricFile, metricPath, limits, holdout, screen, maxEvaluations } = registration
  const lineOf = ({ command, args }: Gate): string => showCommand([command, ...args])
  return {
    id,
    command: lineOf(registration),
    gates: registration.gates.map(lineOf),
    cwd,
    metricName,
    metricDirection,
    metricParserVersion,
    metricPattern,
    metricFile,
    metricPath,
    evaluatorFiles,
    atMost: limitLines(limits, 'max'),
    atLeast: limitLines(limits, 'min'),
    holdoutCommand: holdout && lineOf(holdout),
    holdoutFiles: holdout?.files ?? [],
    screenCommand: screen && lineOf(screen),
    slots: registration.slots?.map(slotLine) ?? [],
    maxEvaluations,
  }
}

function registrationOf(form: z.output<typeof evaluatorForm>): object {
  const { command, gates, atMost, atLeast, holdoutCommand, holdoutFiles, screenCommand, slots, ...rest } =
    form
  const commandIn = ([program, ...args]: string[]): object => ({ command: program, args })
  const hasHoldout = holdoutCommand !== undefined || holdoutFiles.length > 0
  return {
    ...rest,
    ...commandIn(command),
    gates: gates.map(commandIn),
    limits: limitsFrom({ min: atLeast, max: atMost }),
    holdout: hasHoldout ? { ...commandIn(holdoutCommand ?? []), files: holdoutFiles } : undefined,
    screen: screenCommand && commandIn(screenCommand),
    slots: slots.length > 0 ? slots : undefined,
  }
}

const wholeForm = registrationSchema
  .extend(evaluatorForm.shape)
  .refine(({ holdoutCommand, holdoutFiles }) => holdoutCommand !== undefined || holdoutFiles.length === 0, {
    ...refusal(msg`Fill this in.`),
    path: ['holdoutCommand'],
  })

export const evaluatorHandlers = {
  register: handler(
    evaluatorForm,
    (form, { troupe }) => troupe.preferences.register(registrationOf(form)).id,
  ),

  /** `ownId` is the id of the evaluator that is being edited. */
  evaluatorProblems: handler(
    z.strictObject({ form: z.looseObject({}), ownId: z.string().optional() }),
    ({ form, ownId }, { troupe }): Problem[] => {
      const others = troupe.preferences.settings.research.evaluatorRegistrations.filter(
        ({ id }) => id !== ownId,
      )
      return [
        ...problemsIn(wholeForm.safeParse(form, { reportInput: true }).error),
        ...(others.some(({ id }) => id === form.id)
          ? [{ path: 'id', message: msg`Another evaluator has this id.` }]
          : []),
      ]
    },
  ),

  /** The unfinished runs that could not resume if this evaluator changed. */
  evaluatorUsers: handler(z.strictObject({ id: z.string() }), ({ id }, { troupe: { store, catalog } }) =>
    store.runs
      .unfinished()
      .filter(({ spec }) => {
        const { evaluator } = measuredSpecSchema.safeParse(JSON.parse(spec)).data ?? {}
        return evaluator?.id === id && evaluator.registration === undefined
      })
      .filter((row) => !store.runs.trials().some((trial) => trial.id === row.id))
      .map((row) => catalog.codedSummary(row.id)),
  ),

  /** The evaluator that was typed in a terminal for this run, so that a person can register it. */
  typedEvaluator: handler(runId, ({ id }, { troupe }) => {
    const { evaluator } = measuredSpecSchema.safeParse(JSON.parse(troupe.catalog.row(id).spec)).data ?? {}
    return evaluator?.origin === 'typed' && evaluator.registration
      ? formOf(withGates(evaluator.registration, evaluator.addedGates))
      : null
  }),

  unregister: handler(z.strictObject({ id: z.string() }), ({ id }, { troupe }) =>
    troupe.preferences.unregister(id),
  ),

  check: handler(
    z.strictObject({ id: z.string(), repository: folder }),
    ({ id, repository }, { ctx, troupe, signal }) => troupe.check(id, personIn(ctx, repository), signal),
  ),
}
