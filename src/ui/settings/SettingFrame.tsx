import { useRef, type ReactElement, type ReactNode } from 'react'
import type { FieldValues } from 'react-hook-form'
import { Form, FormError } from '../forms/Form.tsx'
import type { CheckedForm } from '../forms/use-checked-form.ts'
import { Notice, Tag } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { useAction } from '../server/actions.ts'

interface FrameProps<Values extends FieldValues> {
  form: CheckedForm<Values>
  label: string
  hint: string
  /** Where the value in use comes from. */
  source: string
  /** Given if the page has changed the value. */
  onReset?: () => Promise<unknown>
  /** Why the draft cannot be saved. */
  whyNot?: string | false
  /** Shown under the row. */
  trouble?: string | false
  children: ReactNode
}

/** One setting: what it is, where its value comes from, and its own small form. */
export function SettingFrame<Values extends FieldValues>(props: FrameProps<Values>): ReactElement {
  const { form, label, hint, source, onReset, whyNot, trouble, children } = props
  const group = useRef<HTMLDivElement>(null)
  const resetting = useAction(form.values)
  const focusField = (): void => group.current?.querySelector<HTMLElement>('.tr-input')?.focus()
  function reset(): void {
    form.clearDraft()
    resetting.run(async () => {
      await onReset?.()
      focusField()
    })
  }
  return (
    <div ref={group} role="group" aria-label={label} tabIndex={-1}>
      <Form of={form} className="tr-setting">
        <div>
          <div className="tr-row tr-wrap">
            <span>{label}</span>
            <Tag tone={onReset ? 'busy' : 'plain'}>{source}</Tag>
            {onReset && (
              <Button small look="link" whyNot={resetting.whyNot} onClick={reset}>
                {t('Reset', '重置')}
              </Button>
            )}
          </div>
          <small>{hint}</small>
        </div>
        {children}
        {form.hasDraft && (
          <div className="tr-row tr-wrap tr-end tr-unsaved">
            <Tag tone="warn">{t('Not saved', '未保存')}</Tag>
            <Button small type="submit" whyNot={whyNot || form.action.whyNot}>
              {t('Save', '保存')}
            </Button>
            <Button small look="ghost" onClick={form.clearDraft}>
              {t('Undo', '撤销')}
            </Button>
          </div>
        )}
        <FormError />
        <Notice>{resetting.error ?? ((form.hasDraft && whyNot) || trouble)}</Notice>
      </Form>
    </div>
  )
}
