import type { ReactElement } from 'react'
import { TextField } from '../forms/fields.tsx'
import { Form, FormError } from '../forms/Form.tsx'
import { useCheckedForm } from '../forms/use-checked-form.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { call } from '../server/api.ts'
import { isFinal, type RunOf } from './run.ts'

export function Guidance({ run }: { run: RunOf<'research' | 'arena'> }): ReactElement {
  const form = useCheckedForm({
    draftKey: `guidance:${run.id}`,
    defaults: { text: '' },
    surroundings: run.status,
    submit: ({ text }) => call('guide', { id: run.id, text }),
  })
  const whyNot =
    form.values.text.trim() === '' ? t('Write the guidance first.', '请先输入指导内容。') : form.action.whyNot
  return (
    <>
      {run.guidance.map((line, index) => (
        <Notice key={index} tone="plain">
          {t('Guidance: ', '指导：')}
          {line}
        </Notice>
      ))}
      {(!isFinal(run) || form.hasDraft) && (
        <Form of={form} className="tr-stack">
          <div className="tr-row">
            <TextField
              isBare
              name="text"
              label={t('Guidance', '指导')}
              placeholder={t('Tell the agents what to try or avoid', '告诉代理该尝试或避免什么')}
            />
            <Button type="submit" whyNot={whyNot}>
              {t('Send', '发送')}
            </Button>
          </div>
          <FormError />
        </Form>
      )}
    </>
  )
}
