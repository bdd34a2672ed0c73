import type { ReactElement } from 'react'
import type { Input } from '../../../host/web/contract.ts'
import { NumberField } from '../../forms/fields.tsx'
import { Form, FormFooter } from '../../forms/Form.tsx'
import { numberOf } from '../../forms/typed-values.ts'
import { useCheckedForm } from '../../forms/use-checked-form.ts'
import { Button } from '../../kit/Button.tsx'
import { Dialog } from '../../kit/Dialog.tsx'
import { t } from '../../language.ts'
import { useDialog } from '../../navigation.ts'
import { titleOf } from '../../page/run.ts'
import { call } from '../../server/api.ts'
import { BudgetFields, budgetsOf, noBudgets } from '../../start/common-fields.tsx'
import type { Research } from './research.ts'

/** It has paused because a cap leaves no room to confirm a gain. */
export function needsRoom({ status, limit }: Research): boolean {
  return status === 'paused' && limit !== null
}

export function Extend({ run }: { run: Research }): ReactElement {
  const [dialog, setDialog] = useDialog()
  return (
    <>
      <Button small onClick={() => setDialog('extend')}>
        {t('Extend', '追加尝试')}
      </Button>
      {dialog === 'extend' && <ExtendDialog run={run} onClose={() => setDialog(undefined)} />}
    </>
  )
}

function ExtendDialog({ run, onClose }: { run: Research; onClose: () => void }): ReactElement {
  const defaults = {
    attempts: String(needsRoom(run) ? run.maxExperiments - run.attempts.length : 10),
    max_confirm_minutes: '',
    ...noBudgets,
  }
  const extensionOf = (values: typeof defaults): Input<'extend'> => ({
    id: run.id,
    attempts: numberOf(values.attempts, 'whole') ?? 0,
    max_confirm_minutes: numberOf(values.max_confirm_minutes, 'decimal'),
    ...budgetsOf(values),
  })
  const form = useCheckedForm({
    draftKey: `extend:${run.id}`,
    defaults,
    check: (values, signal) => call('extensionProblems', extensionOf(values), signal),
    submit: (values) => call('extend', extensionOf(values)),
    onDone: onClose,
  })
  const title = t(`Make more attempts at "${titleOf(run)}"`, `为“${titleOf(run)}”追加尝试`)
  return (
    <Dialog look="question" label={title} onClose={onClose}>
      <Form of={form}>
        <h2>{title}</h2>
        <NumberField name="attempts" label={t('More attempts', '追加次数')} />
        <BudgetFields />
        <NumberField
          isOptional
          name="max_confirm_minutes"
          label={t('Minutes to confirm one gain', '确认一次提升的分钟数上限')}
        />
        <FormFooter
          verb={t('Extend', '追加')}
          hint={t('A budget is a new total for the whole run.', '预算指整次运行的新总额。')}
        >
          <Button look="ghost" onClick={onClose}>
            {t('Back', '返回')}
          </Button>
        </FormFooter>
      </Form>
    </Dialog>
  )
}
