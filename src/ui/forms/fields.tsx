// The fields of a `Form`. Each shows the problems of the argument that it is named for.
import { useEffect, useId, type ReactElement, type ReactNode } from 'react'
import { useController, useFieldArray } from 'react-hook-form'
import { Icon } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Lines, Select, Text, type LinesProps, type SelectProps, type TextProps } from '../kit/inputs.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { isAbout, useFormScope } from './Form.tsx'

interface FieldProps {
  name: string
  label: string
  hint?: string
  /** Its label is only read out, as for a field in a row. */
  isBare?: boolean
}

interface Control<Value> {
  id: string
  value: Value
  onChange: (value: Value) => void
  onBlur: () => void
  'aria-invalid': boolean
  'aria-describedby': string
}

/** A field with any control in it. An empty one shows its problem only once it has been left, or the form tried. */
export function Field<Value = string>({
  name,
  label,
  hint,
  isBare,
  children,
}: FieldProps & { children: (control: Control<Value>) => ReactNode }): ReactElement {
  const { form, setLabel } = useFormScope()
  const { field, fieldState } = useController({ name, control: form.fields.control })
  const id = useId()
  useEffect(() => {
    setLabel(name, label)
    return () => setLabel(name, undefined)
  }, [setLabel, name, label])

  const isDue = field.value !== '' || fieldState.isTouched || form.wasTried
  const problem = isDue ? form.problems.find((one) => isAbout(name, one)) : undefined
  return (
    <div className="tr-field">
      <label htmlFor={id} className={isBare ? 'tr-unseen' : undefined}>
        {label}
      </label>
      {children({
        id,
        value: field.value as Value,
        onChange: field.onChange,
        onBlur: field.onBlur,
        'aria-invalid': problem !== undefined && !problem.isWarning,
        'aria-describedby': `${id}-note`,
      })}
      <small id={`${id}-note`} aria-live="polite" data-tone={problem && (problem.isWarning ? 'warn' : 'bad')}>
        {problem ? say(problem.message) : hint}
      </small>
    </div>
  )
}

export function TextField({ name, label, hint, isBare, ...input }: FieldProps & TextProps): ReactElement {
  return <Field {...{ name, label, hint, isBare }}>{(control) => <Text {...input} {...control} />}</Field>
}

export function NumberField({ isOptional, ...field }: FieldProps & { isOptional?: boolean }): ReactElement {
  return (
    <TextField inputMode="decimal" placeholder={isOptional ? t('Optional', '可选') : undefined} {...field} />
  )
}

export function LinesField({ name, label, hint, isBare, ...input }: FieldProps & LinesProps): ReactElement {
  return <Field {...{ name, label, hint, isBare }}>{(control) => <Lines {...input} {...control} />}</Field>
}

export function SelectField({ name, label, hint, isBare, ...input }: FieldProps & SelectProps): ReactElement {
  return <Field {...{ name, label, hint, isBare }}>{(control) => <Select {...input} {...control} />}</Field>
}

interface RowsProps {
  name: string
  legend: string
  bounds: [least: number, most: number]
  fresh: object
  addLabel: string
  /** Given the name of the row's value, and its number from 1. */
  children: (name: string, number: number) => ReactNode
}

export function Rows({
  name,
  legend,
  bounds: [least, most],
  fresh,
  addLabel,
  children,
}: RowsProps): ReactElement {
  const {
    fields: rows,
    append,
    remove,
  } = useFieldArray({ name, control: useFormScope().form.fields.control })
  return (
    <fieldset className="tr-rows" tabIndex={-1}>
      <legend>{legend}</legend>
      {rows.map(({ id }, index) => (
        <div key={id} className="tr-row">
          {children(`${name}.${index}`, index + 1)}
          <Button
            small
            look="ghost"
            aria-label={t('Remove', '移除')}
            whyNot={rows.length <= least && t(`It takes at least ${least}.`, `至少需要 ${least} 项。`)}
            onClick={() => remove(index)}
          >
            <Icon name="close" />
          </Button>
        </div>
      ))}
      <Button
        small
        isRepeatable
        look="link"
        whyNot={rows.length >= most && t(`It takes at most ${most}.`, `最多只能有 ${most} 项。`)}
        onClick={() => append(fresh)}
      >
        + {addLabel}
      </Button>
    </fieldset>
  )
}
