import type { ReactElement } from 'react'
import { Statecharts } from '../charts/Statecharts.tsx'
import { baseName, compact, dollars, duration } from '../format.ts'
import { Notice, Tabs } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { RunLog } from '../logs/RunLog.tsx'
import { say, sayAll } from '../messages/say.ts'
import { goTo, useTab } from '../navigation.ts'
import { useAction } from '../server/actions.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { workflows } from '../workflows/table.ts'
import { Applied } from './Applied.tsx'
import { Controls } from './Controls.tsx'
import { Report } from './Report.tsx'
import { isFinal, stateOf, type Run } from './run.ts'
import { RunStatus } from './RunStatus.tsx'
import { Steps } from './Steps.tsx'
import { Waits } from './Waits.tsx'

export function RunView({ id }: { id: string }): ReactElement {
  const { data, error } = useServer('run', { id }, { everyMs: everySecond })
  const [tab, setTab] = useTab(['overview', 'diff', 'report', 'log', 'charts'])
  const run = data?.report
  const action = useAction(run && [stateOf(run), run.applied, run.appliedResult])
  if (run === undefined) return <Notice>{error}</Notice>

  const { tokens, usd, ms } = run.spend
  const views = workflows[run.kind]
  return (
    <>
      <div className="tr-title">
        <div className="tr-grow">
          <h2 title={say(run.objective)}>{say(run.objective)}</h2>
          <small className="tr-row tr-wrap" title={run.repository}>
            <RunStatus run={run} />
            {[
              views.words().kind,
              run.id,
              baseName(run.repository),
              `${compact(tokens)} ${t('tokens', '个 token')}`,
              ...(usd === null ? [] : [dollars(usd)]),
              duration(ms),
            ].join(' · ')}
          </small>
        </div>
        <div className="tr-row tr-wrap">
          <Controls run={run} action={action} />
          {(isFinal(run) || run.status === 'failedClosed') && (
            <Button
              small
              look={run.status === 'failed' ? 'primary' : 'ghost'}
              onClick={() => goTo(run.kind, { from: id })}
            >
              {t('Edit and start again', '编辑并重新开始')}
            </Button>
          )}
          {views.Actions && <views.Actions run={run} />}
        </div>
      </div>
      <Notice>{action.error}</Notice>
      <Explanation run={run} />
      <Waits waits={run.waits} />
      <Applied run={run} action={action} />
      <Tabs
        label={t('Views of the run', '运行的视图')}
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
      {tab === 'overview' && <Steps steps={run.steps} />}
      {tab === 'overview' && <views.Overview run={run} />}
      {tab === 'diff' && <views.Changes run={run} />}
      {tab === 'report' && <Report run={run} />}
      {tab === 'log' && <RunLog id={id} />}
      {tab === 'charts' && <Statecharts owner={{ runId: id }} />}
    </>
  )
}

function Explanation({ run }: { run: Run }): ReactElement {
  const { status, reason, remedy, notes } = run
  const conclusion = say(workflows[run.kind].conclusion?.(run))
  return (
    <>
      {remedy ? (
        <Notice tone={status === 'paused' ? 'warn' : 'bad'}>
          {say(reason)}
          {'\n'}
          <strong>{say(remedy)}</strong>
        </Notice>
      ) : (
        reason && (
          <p>
            {say(reason)} {conclusion !== say(reason) && conclusion}
          </p>
        )
      )}
      {notes.length > 0 && <small className="tr-prose">{sayAll(notes)}</small>}
    </>
  )
}
