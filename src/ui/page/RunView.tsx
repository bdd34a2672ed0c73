import { useState, type ReactElement } from 'react'
import { Statecharts } from '../charts/Statecharts.tsx'
import { baseName, clock, compact, dollars, duration } from '../format.ts'
import { everySecond, useAction, useServer } from '../hooks.ts'
import { Notice, Output, Status, Tabs } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { workflows } from '../workflows/table.ts'
import { Applied } from './Applied.tsx'
import { Controls } from './Controls.tsx'
import { Report } from './Report.tsx'
import { stateOf, type Run } from './run.ts'
import { Waits } from './Waits.tsx'

export function RunView({ id }: { id: string }): ReactElement {
  const { data, error } = useServer('run', { id }, everySecond)
  const [tab, setTab] = useState<'overview' | 'diff' | 'report' | 'log' | 'charts'>('overview')
  const action = useAction()
  if (data === undefined) return <Notice>{error}</Notice>

  const { report: run, working, events } = data
  const { tokens, usd, ms } = run.spend
  const views = workflows[run.kind]
  return (
    <>
      <div className="tr-title">
        <div className="tr-grow">
          <h2 title={run.objective}>{run.objective}</h2>
          <small className="tr-row tr-wrap" title={run.repository}>
            <Status of={stateOf(run)} />
            {[
              views.words().kind,
              run.id,
              baseName(run.repository),
              `${compact(tokens)} ${t('tokens', 'token')}`,
              ...(usd === null ? [] : [dollars(usd)]),
              duration(ms),
            ].join(' · ')}
          </small>
        </div>
        <div className="tr-row">
          <Controls run={run} action={action} />
          {views.Actions && <views.Actions run={run} />}
        </div>
      </div>
      <Notice>{action.error ?? error}</Notice>
      <Explanation run={run} />
      <Waits waits={run.waits} />
      <Applied run={run} action={action} />
      <Tabs
        chosen={tab}
        onChoose={setTab}
        tabs={[
          ['overview', t('Overview', '概览')],
          ['diff', t('Changes', '改动')],
          ['report', t('Report', '报告')],
          ['log', t('Log', '日志')],
          ['charts', t('Statecharts', '状态图')],
        ]}
      />
      {tab === 'overview' && <views.Overview run={run} working={working} />}
      {tab === 'diff' && <views.Changes run={run} />}
      {tab === 'report' && <Report run={run} />}
      {tab === 'log' && <Output text={events.map(({ at, text }) => `${clock(at)}  ${text}`).join('\n')} />}
      {tab === 'charts' && <Statecharts owner={{ runId: id }} />}
    </>
  )
}

function Explanation({ run }: { run: Run }): ReactElement {
  const { status, reason, remedy, notes } = run
  return (
    <>
      {remedy ? (
        <Notice tone={status === 'paused' ? 'warn' : 'bad'}>
          {reason}
          {'\n'}
          <strong>{remedy}</strong>
        </Notice>
      ) : (
        reason && (
          <p>
            {reason} {workflows[run.kind].conclusion?.(run)}
          </p>
        )
      )}
      {notes.length > 0 && <small className="tr-prose">{notes.join('\n')}</small>}
    </>
  )
}
