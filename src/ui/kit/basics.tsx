import type { ButtonHTMLAttributes, ReactElement, ReactNode } from 'react'
import { stateWords, type Tone } from '../words.ts'

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & {
  look?: 'primary' | 'outline' | 'ghost' | 'link'
  small?: boolean
}

export function Button({ look = 'outline', small = false, ...rest }: ButtonProps): ReactElement {
  return <button type="button" className="tr-button" data-look={look} data-small={small} {...rest} />
}

export function Status({ of }: { of: string }): ReactElement {
  const { text, tone } = stateWords(of)
  return (
    <span className="tr-status" data-tone={tone}>
      {text}
    </span>
  )
}

export function Verdict({ of }: { of: string | null }): ReactElement {
  if (of === null) return <>–</>
  const { text, tone } = stateWords(of)
  return <span data-tone={tone}>{text}</span>
}

export function Tag({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return (
    <span className="tr-tag" data-tone={tone}>
      {children}
    </span>
  )
}

/** Renders nothing if it has no children. */
export function Notice({
  tone = 'bad',
  children,
}: {
  tone?: Tone
  children: ReactNode
}): ReactElement | null {
  return children ? (
    <div className="tr-notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  ) : null
}

export function Stats({ items }: { items: [label: string, value: ReactNode][] }): ReactElement {
  return (
    <dl className="tr-stats">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section className="tr-section">
      <h3>{title}</h3>
      {children}
    </section>
  )
}

export function Table({ head, children }: { head: string[]; children: ReactNode }): ReactElement {
  return (
    <div className="tr-scroll">
      <table className="tr-table">
        <thead>
          <tr>
            {head.map((name, index) => (
              <th key={index} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  )
}

export function Output({ text }: { text: string }): ReactElement {
  return (
    <pre className="tr-output" tabIndex={0}>
      {text}
    </pre>
  )
}

export function Tabs<Name extends string>({
  tabs,
  chosen,
  onChoose,
}: {
  tabs: [Name, string][]
  chosen: string
  onChoose: (name: Name) => void
}): ReactElement {
  return (
    <nav className="tr-tabs">
      {tabs.map(([name, label]) => (
        <button key={name} type="button" aria-current={name === chosen} onClick={() => onChoose(name)}>
          {label}
        </button>
      ))}
    </nav>
  )
}

const icons = {
  troupe:
    'M8 1.8a1.9 1.9 0 100 3.8 1.9 1.9 0 000-3.8zM3.4 10.2a1.9 1.9 0 100 3.8 1.9 1.9 0 000-3.8zm9.2 0a1.9 1.9 0 100 3.8 1.9 1.9 0 000-3.8zM7 5.4l-2.7 5M9 5.4l2.7 5M5.3 12.1h5.4',
  close: 'M3.5 3.5l9 9m0-9l-9 9',
}

export function Icon({ name }: { name: keyof typeof icons }): ReactElement {
  return (
    <svg className="tr-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  )
}
