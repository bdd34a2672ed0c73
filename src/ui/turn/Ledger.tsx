import type { ReactElement } from 'react'
import { Notice, Section, Status, Table } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { useAction } from '../server/actions.ts'
import { call } from '../server/api.ts'
import { word } from '../words.ts'
import type { Task } from './task.ts'

/** The lessons that await approval. Each can be settled by itself. */
export function Proposals({ lessons }: Pick<Task, 'lessons'>): ReactElement | null {
  const proposed = lessons.filter(({ state }) => state === 'proposed')
  const all = proposed.map(({ id }) => id)
  const { run, whyNot, error } = useAction(all)
  if (proposed.length === 0) return null
  const buttons = (ids: number[], approve: string, reject: string): ReactElement => (
    <div className="tr-row">
      <Button
        small
        look="primary"
        whyNot={whyNot}
        onClick={() => run(() => call('settle', { verb: 'approve', ids }))}
      >
        {approve}
      </Button>
      <Button small whyNot={whyNot} onClick={() => run(() => call('settle', { verb: 'reject', ids }))}>
        {reject}
      </Button>
    </div>
  )
  return (
    <section className="tr-panel" aria-label={t('Proposals', '学习提议')} tabIndex={-1}>
      <h3>{t('Apply what Troupe has learned?', '应用 Troupe 学到的内容？')}</h3>
      {proposed.map(({ id, model, role, quality, why }) => (
        <div key={id} className="tr-stack" role="group" aria-label={`${model} · ${word(role)}`}>
          <p>
            <strong>{model}</strong> · {word(role)} · {t('quality', '质量')} {quality?.toFixed(2)}
          </p>
          <small>{say(why)}</small>
          {buttons([id], t('Approve', '批准'), t('Reject', '拒绝'))}
        </div>
      ))}
      <Notice>{error}</Notice>
      {all.length > 1 && buttons(all, t('Approve all', '全部批准'), t('Reject all', '全部拒绝'))}
    </section>
  )
}

export function Ledger({ task: { ledger, lessons } }: { task: Task }): ReactElement | null {
  const { run, whyNot, error } = useAction(lessons)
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
              {word(role)} · {say(why)}
            </small>{' '}
            {state === 'applied' && (
              <Button
                small
                look="link"
                whyNot={whyNot}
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
