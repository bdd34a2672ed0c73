import type { FieldValues } from 'react-hook-form'
import type { Input, Output } from '../../host/web/contract.ts'
import { useCheckedForm, type CheckedForm } from '../forms/use-checked-form.ts'
import { goTo } from '../navigation.ts'
import type { Kind } from '../page/run.ts'
import { call } from '../server/api.ts'
import { everySecond, useServer } from '../server/queries.ts'

export type Options = Output<'options'>

export interface StartProps {
  options: Options
  /** The arguments of a link, or of the run that is being started again. */
  given: Record<string, unknown>
  draftKey: string
}

/** `request` turns the form's values into the tool's arguments. */
export function useStartForm<Values extends FieldValues>(
  kind: Kind,
  { given, draftKey }: StartProps,
  defaults: Values,
  request: (values: Values) => Input<'start'>['request'],
): CheckedForm<Values> {
  const texts = Object.keys(defaults).filter(
    (name) => typeof defaults[name] === 'string' && given[name] !== undefined,
  )
  // Another run may be in the way.
  const { data: latest } = useServer('runs', { most: 5, kind }, { everyMs: 3 * everySecond })
  return useCheckedForm({
    draftKey,
    surroundings: latest?.map(({ id, status }) => [id, status]),
    defaults: {
      ...defaults,
      ...Object.fromEntries(texts.map((name) => [name, [given[name]].flat().join('\n')])),
    },
    check: (values, signal) =>
      call('problems', { kind, request: request(values), withWarnings: true }, signal),
    submit: (values) => call('start', { kind, request: request(values) }),
    onDone: ({ id }) => goTo(id),
  })
}

/** A link's arguments are all text, so only an earlier run gives rows. */
export function rowsIn<Row>(given: unknown): Row[] | undefined {
  return Array.isArray(given) ? (given as Row[]) : undefined
}
