// Registering and trying evaluators.
import * as z from 'zod'
import { commandLineSchema, showCommand } from '../../actors/base/command-line.ts'
import { problemsIn, type Problem } from '../../actors/base/problems.ts'
import { registrationSchema, type Registration } from '../../actors/config/evaluator.ts'
import { measuredSpecSchema } from '../../actors/work/measuring/spec.ts'
import { msg } from '../../machines/base/message.ts'
import { personIn } from './caller.ts'
import { handler } from './handler.ts'
import { folder } from './inputs.ts'

/** Commands come as lines, since that is how people type them. The rest is checked as a registration. */
const evaluatorForm = z.looseObject({ command: commandLineSchema, gates: z.array(commandLineSchema) })

export interface EvaluatorForm extends Pick<
  Registration,
  'id' | 'metricName' | 'metricDirection' | 'metricParserVersion' | 'evaluatorFiles'
> {
  command: string
  gates: string[]
}

export function formOf({
  id,
  command,
  args,
  gates,
  metricName,
  metricDirection,
  metricParserVersion,
  evaluatorFiles,
}: Registration): EvaluatorForm {
  const lines = gates.map((gate) => showCommand([gate.command, ...gate.args]))
  return {
    id,
    command: showCommand([command, ...args]),
    gates: lines,
    metricName,
    metricDirection,
    metricParserVersion,
    evaluatorFiles,
  }
}

function registrationOf({
  command: [command, ...args],
  gates,
  ...rest
}: z.output<typeof evaluatorForm>): object {
  return {
    ...rest,
    command,
    args,
    gates: gates.map(([gate, ...gateArgs]) => ({ command: gate, args: gateArgs })),
  }
}

const wholeForm = registrationSchema.extend(evaluatorForm.shape)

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
      .filter(({ spec }) => measuredSpecSchema.safeParse(JSON.parse(spec)).data?.evaluator.id === id)
      .filter((row) => !store.runs.trials().some((trial) => trial.id === row.id))
      .map((row) => catalog.codedSummary(row.id)),
  ),

  unregister: handler(z.strictObject({ id: z.string() }), ({ id }, { troupe }) =>
    troupe.preferences.unregister(id),
  ),

  check: handler(
    z.strictObject({ id: z.string(), repository: folder }),
    ({ id, repository }, { ctx, troupe, signal }) => troupe.check(id, personIn(ctx, repository), signal),
  ),
}
