// The button and the form that give a run more to do. Each kind of run supplies its own fields.
import type { ReactElement, ReactNode } from 'react'
import type { FieldValues } from 'react-hook-form'
import type { Input } from '../../host/web/contract.ts'
import { Form, FormFooter } from '../forms/Form.tsx'
import { useCheckedForm } from '../forms/use-checked-form.ts'
import { Button } from '../kit/Button.tsx'
import { Dialog } from '../kit/Dialog.tsx'
import { t } from '../language.ts'
import { useDialog } from '../navigation.ts'
import { call } from '../server/api.ts'

interface ExtensionProps<Values> {
  id: string
  /** On the button that opens the form, above the form, and on the button that submits it. */
  words: Record<'label' | 'title' | 'verb', string>
  defaults: Values
  extensionOf: (values: Values) => Omit<Input<'extend'>, 'id'>
  children: ReactNode
}

export function Extension<Values extends FieldValues>(props: ExtensionProps<Values>): ReactElement {
  const [dialog, setDialog] = useDialog()
  return (
    <>
      <Button small onClick={() => setDialog('extend')}>
        {props.words.label}
      </Button>
      {dialog === 'extend' && <ExtensionDialog {...props} onClose={() => setDialog(undefined)} />}
    </>
  )
}

function ExtensionDialog<Values extends FieldValues>({
  id,
  words,
  defaults,
  extensionOf,
  children,
  onClose,
}: ExtensionProps<Values> & { onClose: () => void }): ReactElement {
  const form = useCheckedForm({
    draftKey: `extend:${id}`,
    defaults,
    check: (values, signal) => call('extensionProblems', { id, ...extensionOf(values) }, signal),
    submit: (values) => call('extend', { id, ...extensionOf(values) }),
    onDone: onClose,
  })
  return (
    <Dialog look="question" label={words.title} onClose={onClose}>
      <Form of={form}>
        <h2>{words.title}</h2>
        {children}
        <FormFooter
          verb={words.verb}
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
