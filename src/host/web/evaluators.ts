// Registering and trying evaluators.
import * as z from 'zod'
import { commandLineSchema, showCommand } from '../../actors/base/command-line.ts'
import type { Registration } from '../../actors/config/evaluator.ts'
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

export const evaluatorHandlers = {
  register: handler(evaluatorForm, ({ command: [command, ...args], gates, ...rest }, { troupe }) => {
    const commands = gates.map(([gate, ...gateArgs]) => ({ command: gate, args: gateArgs }))
    return troupe.preferences.register({ ...rest, command, args, gates: commands }).id
  }),

  unregister: handler(z.strictObject({ id: z.string() }), ({ id }, { troupe }) =>
    troupe.preferences.unregister(id),
  ),

  check: handler(
    z.strictObject({ id: z.string(), repository: folder }),
    ({ id, repository }, { ctx, troupe, signal }) => troupe.check(id, personIn(ctx, repository), signal),
  ),
}
