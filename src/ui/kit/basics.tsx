import type { ReactElement, ReactNode } from 'react'
import { t } from '../language.ts'
import { stateWords, type Tone } from '../words.ts'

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
    <section className="tr-section" tabIndex={-1}>
      <h3>{title}</h3>
      {children}
    </section>
  )
}

interface TableProps {
  /** An empty heading is that of a column of buttons. */
  head: string[]
  /** On a narrow screen, each row is a card, with the headings beside its values. */
  stacks?: boolean
  children: ReactNode
}

export function Table({ head, stacks = false, children }: TableProps): ReactElement {
  const labels = Object.fromEntries(head.map((name, index) => [`--head-${index + 1}`, JSON.stringify(name)]))
  return (
    <div className="tr-scroll" tabIndex={0}>
      <table className="tr-table" data-stacks={stacks} style={labels}>
        <thead>
          <tr>
            {head.map((name, index) => (
              <th key={index} scope="col">
                {name || <span className="tr-unseen">{t('Actions', '操作')}</span>}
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
  label,
  tabs,
  chosen,
  onChoose,
}: {
  label: string
  tabs: [Name, string][]
  chosen: string
  onChoose: (name: Name) => void
}): ReactElement {
  return (
    <nav className="tr-tabs" aria-label={label}>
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
