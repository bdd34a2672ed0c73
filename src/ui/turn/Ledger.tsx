import type { ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { call } from '../api.ts'
import { useAction } from '../hooks.ts'
import { Button, Notice, Section, Status, Table } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { word } from '../words.ts'

type Task = NonNullable<Output<'task'>>

/** One card for all the lessons that await approval. */
export function Proposals({ lessons }: Pick<Task, 'lessons'>): ReactElement | null {
  const { run, isBusy, error } = useAction()
  const proposed = lessons.filter(({ state }) => state === 'proposed')
  if (proposed.length === 0) return null
  const settle = (verb: 'approve' | 'reject') => (): void =>
    run(() => call('settle', { verb, ids: proposed.map(({ id }) => id) }))
  return (
    <section className="tr-panel" aria-label={t('Proposals', '学习提议')}>
      <h3>{t('Apply what Troupe has learned?', '应用 Troupe 学到的内容？')}</h3>
      {proposed.map(({ id, model, role, quality, why }) => (
        <p key={id}>
          <strong>{model}</strong> · {word(role)} · {t('quality', '质量')} {quality?.toFixed(2)}{' '}
          <small>{why}</small>
        </p>
      ))}
      <Notice>{error}</Notice>
      <div className="tr-row">
        <Button small look="primary" disabled={isBusy} onClick={settle('approve')}>
          {t('Approve', '批准')}
        </Button>
        <Button small disabled={isBusy} onClick={settle('reject')}>
          {t('Reject', '拒绝')}
        </Button>
      </div>
    </section>
  )
}

export function Ledger({ task: { ledger, lessons } }: { task: Task }): ReactElement | null {
  const { run, error } = useAction()
  if (ledger.length === 0) return null
  return (
    <Section title={t('Ledger', '学习账本')}>
      <Table head={[t('Model', '模型'), t('Role', '角色'), t('Weight', '权重')]}>
        {ledger.map(({ model, role, weight }) => (
          <tr key={model + role}>
            <th scope="row">{model}</th>
            <td>{word(role)}</td>
            <td>{weight.toFixed(2)}</td>
          </tr>
        ))}
      </Table>
      <Notice>{error}</Notice>
      <details>
        <summary>{t('Latest lessons', '最近的记录')}</summary>
        {lessons.toReversed().map(({ id, state, role, why }) => (
          <p key={id}>
            <Status of={state} />{' '}
            <small>
              {word(role)} · {why}
            </small>{' '}
            {state === 'applied' && (
              <Button
                small
                look="link"
                onClick={() => run(() => call('settle', { verb: 'revert', ids: [id] }))}
              >
                {t('Revert', '撤销')}
              </Button>
            )}
          </p>
        ))}
      </details>
    </Section>
  )
}
