import { Fragment, useState, type ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { baseName, compact, dollars, figure, moment } from '../format.ts'
import { everySecond, useAction, useServer } from '../hooks.ts'
import { Button, Notice, Status, Table } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { view } from '../navigation.ts'
import { kinds, workflows } from '../workflows/table.ts'
import { Controls } from './Controls.tsx'
import { stateOf } from './run.ts'

const runsAtOnce = 30

export function RunList(): ReactElement {
  const [most, setMost] = useState(runsAtOnce)
  const { data: runs, error } = useServer('runs', { most }, everySecond)
  const action = useAction()
  const head = [
    t('Run', '运行'),
    t('State', '状态'),
    t('Progress', '进度'),
    t('Result', '结果'),
    t('Tokens', 'Token'),
    t('Cost', '费用'),
    '',
  ]
  return (
    <>
      <Notice>{action.error ?? error}</Notice>
      {runs?.length === 0 && <Welcome />}
      {runs !== undefined && runs.length > 0 && (
        <Table head={head}>
          {runs.map((run) => (
            <Fragment key={run.id}>
              <tr>
                <th scope="row" className="tr-wide">
                  <Button look="link" onClick={() => view.set({ name: 'run', id: run.id })}>
                    <span className="tr-clip">{run.objective}</span>
                  </Button>
                  <small className="tr-clip">
                    {workflows[run.kind].words().kind} · {baseName(run.repository)} · {moment(run.createdAt)}
                  </small>
                </th>
                <td>
                  <Status of={stateOf(run)} />
                </td>
                <td>
                  <Progress run={run} />
                </td>
                <td>
                  {typeof run.outcome === 'string'
                    ? (workflows[run.kind].outcome?.(run.outcome) ?? run.outcome)
                    : figure(run.outcome)}
                </td>
                <td>{compact(run.tokens)}</td>
                <td>{dollars(run.usd)}</td>
                <td className="tr-actions">
                  <Controls run={run} action={action} />
                </td>
              </tr>
              {run.remedy && (
                <tr className="tr-details">
                  <td colSpan={head.length}>
                    <Notice
                      tone={run.status === 'paused' ? 'warn' : 'bad'}
                    >{`${run.reason}\n${run.remedy}`}</Notice>
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </Table>
      )}
      {runs?.length === most && (
        <Button onClick={() => setMost(most + runsAtOnce)}>{t('Show older runs', '显示更早的运行')}</Button>
      )}
    </>
  )
}

export function Progress({ run: { done, total } }: { run: Output<'line'> }): ReactElement {
  return (
    <span className="tr-row">
      <progress value={done} max={Math.max(1, total)} aria-label={t('Progress', '进度')} />
      <small>
        {done}/{total}
      </small>
    </span>
  )
}

function Welcome(): ReactElement {
  return (
    <div className="tr-welcome">
      <h2>{t('Nothing has run yet', '还没有任何运行')}</h2>
      <p className="tr-muted">
        {t(
          'Every run works on a copy of a git repository, and carries on after a restart.',
          '每种运行都在 git 仓库的副本中进行，重启后也会继续。',
        )}
      </p>
      <div className="tr-columns">
        {kinds.map((kind, index) => {
          const { title, text, action } = workflows[kind].words().welcome
          return (
            <div key={kind} className="tr-panel">
              <h3>{title}</h3>
              <p>{text}</p>
              <Button
                look={index === 0 ? 'primary' : 'outline'}
                onClick={() => view.set({ name: 'form', kind })}
              >
                {action}
              </Button>
            </div>
          )
        })}
      </div>
    </div>
  )
}
