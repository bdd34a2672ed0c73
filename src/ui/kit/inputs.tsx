// Controls for a value that is held elsewhere. A form uses them through forms/fields.tsx.
import {
  useId,
  type InputHTMLAttributes,
  type ReactElement,
  type SelectHTMLAttributes,
  type TextareaHTMLAttributes,
} from 'react'

export interface Bound {
  value: string
  onChange: (value: string) => void
}

export type TextProps = Omit<InputHTMLAttributes<HTMLInputElement>, keyof Bound> & {
  suggestions?: string[]
  code?: boolean
}
export type LinesProps = Omit<TextareaHTMLAttributes<HTMLTextAreaElement>, keyof Bound> & { code?: boolean }
export type SelectProps = Omit<SelectHTMLAttributes<HTMLSelectElement>, keyof Bound> & {
  options: [value: string, label: string][]
}

export function Text({ onChange, suggestions, code, ...rest }: Bound & TextProps): ReactElement {
  const list = useId()
  return (
    <>
      <input
        className="tr-input"
        data-code={code}
        spellCheck={false}
        list={suggestions && list}
        onChange={({ target }) => onChange(target.value)}
        {...rest}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
      )}
    </>
  )
}

export function Lines({ onChange, code, rows = 2, ...rest }: Bound & LinesProps): ReactElement {
  return (
    <textarea
      className="tr-input"
      data-code={code}
      spellCheck={!code}
      rows={rows}
      onChange={({ target }) => onChange(target.value)}
      {...rest}
    />
  )
}

export function Select({ value, onChange, options, ...rest }: Bound & SelectProps): ReactElement {
  return (
    <select className="tr-input" value={value} onChange={({ target }) => onChange(target.value)} {...rest}>
      {options.map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </select>
  )
}

export function Checkbox({
  label,
  checked,
  onChange,
}: {
  label: string
  checked: boolean
  onChange: (checked: boolean) => void
}): ReactElement {
  return (
    <label className="tr-row">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  )
}
