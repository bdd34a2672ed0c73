import { useId, type InputHTMLAttributes, type ReactElement, type ReactNode } from 'react'

export function Field({
  label,
  hint,
  problem,
  children,
}: {
  label: string
  hint?: string
  problem?: string
  children: ReactNode
}): ReactElement {
  return (
    <div className="tr-field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {problem ? <small data-tone="bad">{problem}</small> : hint && <small>{hint}</small>}
    </div>
  )
}

interface Bound {
  value: string
  onChange: (value: string) => void
}

type TextProps = Bound &
  Omit<InputHTMLAttributes<HTMLInputElement>, keyof Bound> & { suggestions?: string[]; code?: boolean }

export function Text({ onChange, suggestions, code, ...rest }: TextProps): ReactElement {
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

export function Lines({
  value,
  onChange,
  code,
  rows = 2,
}: Bound & { code?: boolean; rows?: number }): ReactElement {
  return (
    <textarea
      className="tr-input"
      data-code={code}
      spellCheck={!code}
      rows={rows}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  )
}

export function Select({
  value,
  onChange,
  options,
  ...rest
}: Bound & { options: [value: string, label: string][]; id?: string; 'aria-label'?: string }): ReactElement {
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

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
}

/** Text that is not a number is returned unchanged, so that the server's validation error names the field. */
export function numberOf(text: string): number | undefined {
  const bare = text
    .trim()
    .replace(/^\$/, '')
    .replaceAll(/(?<=\d),(?=\d{3}\b)/g, '')
  if (bare === '') return undefined
  return Number.isFinite(Number(bare)) ? Number(bare) : (text as never)
}
