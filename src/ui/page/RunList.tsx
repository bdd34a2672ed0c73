import { Fragment, useState, type ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { baseName, compact, dollars, figure, moment } from '../format.ts'
import { everySecond, useAction, useServer } from '../hooks.ts'
import { Button, Notice, Status, Table } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { view } from '../navigation.ts'
import { word } from '../words.ts'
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
                    {word(run.kind)} · {baseName(run.repository)} · {moment(run.createdAt)}
                  </small>
                </th>
                <td>
                  <Status of={stateOf(run)} />
                </td>
                <td>
                  <Progress run={run} />
                </td>
                <td>{typeof run.outcome === 'string' ? run.outcome : figure(run.outcome)}</td>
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
          'Both kinds work on a copy of a git repository, and carry on after a restart.',
          '两种运行都在 git 仓库的副本中进行，重启后也会继续。',
        )}
      </p>
      <div className="tr-columns">
        <div className="tr-panel">
          <h3>{t('Let models compete', '让模型同台竞技')}</h3>
          <p>
            {t(
              'Give one task to several models. Your own tests pick the winner. This is the place to start: it needs only a test command.',
              '把同一个任务交给多个模型，由你的测试决出胜者。建议从这里开始：只需要一条测试命令。',
            )}
          </p>
          <Button look="primary" onClick={() => view.set({ name: 'arena' })}>
            {t('Start a match', '开始比赛')}
          </Button>
        </div>
        <div className="tr-panel">
          <h3>{t('Improve a number', '优化一个指标')}</h3>
          <p>
            {t(
              'An agent edits, Troupe measures, and only real gains stay. It needs a command that prints the number, or one to time.',
              '代理修改代码，Troupe 负责测量，只保留真实的提升。需要一条输出指标的命令，或一条可计时的命令。',
            )}
          </p>
          <Button onClick={() => view.set({ name: 'research' })}>{t('Start research', '开始研究')}</Button>
        </div>
      </div>
    </div>
  )
}
