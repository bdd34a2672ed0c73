// What the forms that start a run share.
import { useState, type FormEvent, type ReactElement, type ReactNode } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { useAction, useServer } from '../hooks.ts'
import { Button, Notice } from '../kit/basics.tsx'
import { Field, numberOf, Text } from '../kit/fields.tsx'
import { t } from '../language.ts'
import { view } from '../navigation.ts'
import type { Kind } from './run.ts'

export type Options = Output<'options'>
export interface FormProps {
  options: Options
  draft?: URLSearchParams
}

type Binding = { value: string; onChange: (value: string) => void }

/** Text fields, named as the tool's arguments. A link's draft comes before the defaults. */
export function useFields<Name extends string>(
  defaults: Record<Name, string>,
  draft?: URLSearchParams,
): [Record<Name, string>, (name: Name) => Binding] {
  const [values, setValues] = useState(() => ({ ...defaults, ...Object.fromEntries(draft ?? []) }))
  return [
    values,
    (name) => ({
      value: values[name],
      onChange: (value) => setValues((last) => ({ ...last, [name]: value })),
    }),
  ]
}

/** The server checks the request as it is typed, by the rules that it will start by. */
export function useProblems(
  kind: Kind,
  request: object,
): { isValid: boolean; about: (path: string, typed: string) => string | undefined } {
  const { data } = useServer('problems', { kind, request })
  const [last, setLast] = useState(data)
  if (data !== undefined && data !== last) setLast(data)
  return {
    isValid: data?.length === 0,
    about: (path, typed) =>
      typed.trim() === '' ? undefined : last?.find((one) => `${one.path}.`.startsWith(`${path}.`))?.message,
  }
}

export function StartForm({
  title,
  hint = t(
    'Your working tree stays as it is until you apply a result.',
    '在你应用结果之前，工作区不会有任何改动。',
  ),
  isValid,
  start,
  children,
}: {
  title: string
  /** Beside the Start button. */
  hint?: string
  isValid: boolean
  start: () => Promise<{ id: string }>
  children: ReactNode
}): ReactElement {
  const { run, isBusy, error } = useAction()
  function submit(event: FormEvent): void {
    event.preventDefault()
    if (isValid && !isBusy) run(() => start().then(({ id }) => view.set({ name: 'run', id })))
  }
  return (
    <form className="tr-form" onSubmit={submit}>
      <h2>{title}</h2>
      {children}
      <Notice>{error}</Notice>
      <footer className="tr-row">
        <Button look="primary" type="submit" disabled={!isValid || isBusy}>
          {t('Start', '开始')}
        </Button>
        <small>{hint}</small>
      </footer>
    </form>
  )
}

export function RepositoryField({
  options,
  problem,
  ...binding
}: Binding & { options: Options; problem?: string }): ReactElement {
  return (
    <Field label={t('Repository', '仓库')} problem={problem}>
      <Text code suggestions={options.workspaces} {...binding} />
    </Field>
  )
}

export const noBudgets = { max_usd: '', max_tokens: '', max_minutes: '' }
type Budget = keyof typeof noBudgets

export function budgetsOf(values: typeof noBudgets): Partial<Record<Budget, number>> {
  return {
    max_usd: numberOf(values.max_usd),
    max_tokens: numberOf(values.max_tokens),
    max_minutes: numberOf(values.max_minutes),
  }
}

export function BudgetFields({
  bind,
  about,
}: {
  bind: (name: Budget) => Binding
  about?: (path: string, typed: string) => string | undefined
}): ReactElement {
  const labels: [Budget, string][] = [
    ['max_usd', t('Budget in dollars', '预算（美元）')],
    ['max_tokens', t('Budget in tokens', '预算（token）')],
    ['max_minutes', t('Budget in minutes', '预算（分钟）')],
  ]
  return (
    <div className="tr-columns">
      {labels.map(([name, label]) => (
        <Field key={name} label={label} problem={about?.(name, bind(name).value)}>
          <Text inputMode="decimal" placeholder={t('Optional', '可选')} {...bind(name)} />
        </Field>
      ))}
    </div>
  )
}
