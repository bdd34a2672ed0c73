import type { ReactElement } from 'react'
import { NumberField } from '../../forms/fields.tsx'
import { numberOf } from '../../forms/typed-values.ts'
import { t } from '../../language.ts'
import { Extension } from '../../page/Extension.tsx'
import { titleOf } from '../../page/run.ts'
import { BudgetFields, budgetsOf, noBudgets } from '../../start/common-fields.tsx'
import type { Research } from './research.ts'

/** It has paused because a cap leaves no room to confirm a gain. */
export function needsRoom({ status, limit }: Research): boolean {
  return status === 'paused' && limit !== null
}

export function Extend({ run }: { run: Research }): ReactElement {
  const attempts = String(needsRoom(run) ? run.maxExperiments - run.attempts.length : 10)
  return (
    <Extension
      id={run.id}
      words={{
        label: t('Extend', '追加尝试'),
        title: t(`Make more attempts at "${titleOf(run)}"`, `为“${titleOf(run)}”追加尝试`),
        verb: t('Extend', '追加'),
      }}
      defaults={{ attempts, max_confirm_minutes: '', ...noBudgets }}
      extensionOf={(values) => ({
        attempts: numberOf(values.attempts, 'whole') ?? 0,
        max_confirm_minutes: numberOf(values.max_confirm_minutes, 'decimal'),
        ...budgetsOf(values),
      })}
    >
      <NumberField name="attempts" label={t('More attempts', '追加次数')} />
      <BudgetFields />
      <NumberField
        isOptional
        name="max_confirm_minutes"
        label={t('Minutes to confirm one gain', '确认一次提升的分钟数上限')}
      />
    </Extension>
  )
}
