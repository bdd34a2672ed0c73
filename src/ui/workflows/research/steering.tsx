import { useState, type FormEvent, type ReactElement } from 'react'
import { call } from '../../api.ts'
import { useAction } from '../../hooks.ts'
import { Button, Notice } from '../../kit/basics.tsx'
import { Confirm } from '../../kit/Dialog.tsx'
import { Field, numberOf, Text } from '../../kit/fields.tsx'
import { t } from '../../language.ts'
import { BudgetFields, budgetsOf, noBudgets, useFields } from '../../page/form-parts.tsx'
import { isFinal } from '../../page/run.ts'
import type { Research } from './research.ts'

export function Extend({ id }: { id: string }): ReactElement {
  const [values, bind] = useFields({ attempts: '10', ...noBudgets })
  const extend = (): Promise<unknown> =>
    call('extend', { id, attempts: numberOf(values.attempts) ?? 0, ...budgetsOf(values) })
  return (
    <Confirm
      label={t('Extend', '追加尝试')}
      question={t('Make more attempts', '追加更多尝试')}
      verb={t('Extend', '追加')}
      onConfirm={extend}
    >
      <Field label={t('More attempts', '追加次数')}>
        <Text inputMode="numeric" {...bind('attempts')} />
      </Field>
      <BudgetFields bind={bind} />
      <small>{t('A budget is a new total for the whole run.', '预算指整次运行的新总额。')}</small>
    </Confirm>
  )
}

export function Guidance({ run }: { run: Research }): ReactElement {
  const [text, setText] = useState('')
  const action = useAction()
  function submit(event: FormEvent): void {
    event.preventDefault()
    action.run(() => call('guide', { id: run.id, text }).then(() => setText('')))
  }
  return (
    <>
      {run.guidance.map((line, index) => (
        <Notice key={index} tone="plain">
          {t('Guidance: ', '指导：')}
          {line}
        </Notice>
      ))}
      {!isFinal(run) && (
        <form className="tr-row" onSubmit={submit}>
          <Text
            aria-label={t('Guidance', '指导')}
            placeholder={t('Tell the agents what to try or avoid', '告诉代理该尝试或避免什么')}
            value={text}
            onChange={setText}
          />
          <Button type="submit" disabled={text.trim() === '' || action.isBusy}>
            {t('Send', '发送')}
          </Button>
        </form>
      )}
      <Notice>{action.error}</Notice>
    </>
  )
}
