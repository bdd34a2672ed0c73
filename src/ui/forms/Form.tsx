import {
  createContext,
  useContext,
  useId,
  useState,
  type FormEvent,
  type ReactElement,
  type ReactNode,
} from 'react'
import type { FieldValues } from 'react-hook-form'
import type { Problem } from '../../host/web/contract.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Checkbox } from '../kit/inputs.tsx'
import { t } from '../language.ts'
import { sayAll } from '../messages/say.ts'
import type { CheckedForm } from './use-checked-form.ts'

interface FormScope {
  form: CheckedForm
  /** Each field's label, by its name. */
  labels: Partial<Record<string, string>>
  setLabel: (name: string, label: string | undefined) => void
}

const Scope = createContext<FormScope | null>(null)

export function useFormScope(): FormScope {
  const scope = useContext(Scope)
  if (scope === null) throw new Error('A field is outside its form.')
  return scope
}

export function isAbout(name: string, { path }: Problem): boolean {
  return `${path}.`.startsWith(`${name}.`)
}

interface FormProps<Values extends FieldValues> {
  of: CheckedForm<Values>
  className?: string
  children: ReactNode
}

export function Form<Values extends FieldValues>({
  of: form,
  className = 'tr-form',
  children,
}: FormProps<Values>): ReactElement {
  const [labels, setLabels] = useState<FormScope['labels']>({})
  const [setLabel] = useState<FormScope['setLabel']>(
    () => (name: string, label?: string) => setLabels((last) => ({ ...last, [name]: label })),
  )
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault()
    form.send()
  }
  return (
    <Scope.Provider value={{ form: form as CheckedForm, labels, setLabel }}>
      <form className={className} noValidate onSubmit={submit}>
        {children}
      </form>
    </Scope.Provider>
  )
}

/** What went wrong, as far as no field shows it. */
export function FormError(): ReactElement {
  const { form, labels } = useFormScope()
  const others = form.problems.filter((problem) => labelOf(problem, labels) === undefined)
  return <Notice>{form.action.error ?? sayAll(others.map(({ message }) => message))}</Notice>
}

/** Why the form cannot be sent as it stands. */
function useWhyNotReady(): string | undefined {
  const { form, labels } = useFormScope()
  const blocking = form.problems.filter(({ isWarning }) => !isWarning || !form.acceptsWarnings)
  if (form.action.whyNot !== undefined || blocking.length === 0) return form.action.whyNot
  const names = [...new Set(blocking.flatMap((problem) => labelOf(problem, labels) ?? []))]
  return names.length === 0
    ? t('Correct the problem above.', '请先解决上面的问题。')
    : t(`Fill in or correct: ${names.join(', ')}.`, `请填写或更正：${names.join('、')}。`)
}

interface FooterProps {
  verb: string
  /** Shown beside the button, unless there is a reason why it is disabled. */
  hint?: string
  /** Other buttons. */
  children?: ReactNode
}

/** A press on its disabled button checks the form again, and marks the empty fields. */
export function FormFooter({ verb, hint, children }: FooterProps): ReactElement {
  const { form } = useFormScope()
  const whyNot = useWhyNotReady()
  const reason = useId()
  return (
    <>
      {form.problems.some(({ isWarning }) => isWarning) && (
        <Checkbox
          label={t('Go on in spite of the warning', '忽略警告并继续')}
          checked={form.acceptsWarnings}
          onChange={form.setAcceptsWarnings}
        />
      )}
      <FormError />
      <footer className="tr-row tr-wrap" tabIndex={-1}>
        <Button look="primary" type="submit" whyNot={whyNot} aria-describedby={reason}>
          {verb}
        </Button>
        {children}
        {form.hasDraft && (
          <Button look="ghost" onClick={form.clearDraft}>
            {t('Clear my changes', '清除我的修改')}
          </Button>
        )}
        <small id={reason} className="tr-reason">
          {whyNot ?? hint}
        </small>
      </footer>
    </>
  )
}

function labelOf(problem: Problem, labels: FormScope['labels']): string | undefined {
  const own = Object.entries(labels).filter(([name, label]) => label !== undefined && isAbout(name, problem))
  return own.sort(([a], [b]) => b.length - a.length)[0]?.[1]
}
