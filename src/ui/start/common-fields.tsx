// The fields that several kinds of run have.
import type { ReactElement } from 'react'
import { NumberField, TextField } from '../forms/fields.tsx'
import { FormFooter } from '../forms/Form.tsx'
import { numberOf } from '../forms/typed-values.ts'
import { t } from '../language.ts'
import { RepositorySetup } from './RepositorySetup.tsx'
import type { Options } from './use-start-form.ts'

export function RepositoryField({ options }: { options: Options }): ReactElement {
  return (
    <>
      <TextField code name="repository" label={t('Repository', '仓库')} suggestions={options.workspaces} />
      <RepositorySetup />
    </>
  )
}

export const noBudgets = { max_usd: '', max_tokens: '', max_minutes: '' }

export function budgetsOf(values: typeof noBudgets): Partial<Record<keyof typeof noBudgets, number>> {
  return {
    max_usd: numberOf(values.max_usd, 'decimal'),
    max_tokens: numberOf(values.max_tokens, 'whole'),
    max_minutes: numberOf(values.max_minutes, 'decimal'),
  }
}

export function BudgetFields(): ReactElement {
  return (
    <div className="tr-columns">
      <NumberField isOptional name="max_usd" label={t('Budget in dollars', '预算（美元）')} />
      <NumberField isOptional name="max_tokens" label={t('Budget in tokens', '预算（token）')} />
      <MinutesField />
    </div>
  )
}

export function MinutesField(): ReactElement {
  return <NumberField isOptional name="max_minutes" label={t('Budget in minutes', '预算（分钟）')} />
}

export function TimeoutField(): ReactElement {
  return (
    <NumberField
      isOptional
      name="timeout_ms"
      label={t('Time limit of one evaluation, in ms', '单次评估时限（毫秒）')}
    />
  )
}

export function StartFooter({ hint }: { hint?: string }): ReactElement {
  const usual = t(
    'Your working tree stays as it is until you apply a result.',
    '在你应用结果之前，工作区不会有任何改动。',
  )
  return <FormFooter verb={t('Start', '开始')} hint={hint ?? usual} />
}
