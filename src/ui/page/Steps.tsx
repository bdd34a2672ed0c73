// What a live run is doing at this moment.
import { useEffect, useState, type ReactElement } from 'react'
import { clock } from '../format.ts'
import { t } from '../language.ts'
import { useIsConnected } from '../server/api.ts'
import { everySecond } from '../server/queries.ts'
import { stepWords } from '../words.ts'
import type { Step } from './run.ts'

export function Steps({ steps }: { steps: Step[] }): ReactElement | null {
  const isConnected = useIsConnected()
  if (steps.length === 0 || !isConnected) return null
  return (
    <section className="tr-steps" aria-label={t('Now', '当前步骤')}>
      {steps.map(({ actor, state, since, command, job, agent }) => (
        <div key={actor} className="tr-panel">
          <div className="tr-row tr-wrap">
            {actor !== 'run' && <strong>{actorName(actor)}</strong>}
            <span className="tr-status" data-tone={state.startsWith('waitingFor') ? 'warn' : 'busy'}>
              {stepWords(state)}
            </span>
            <small>
              <Elapsed since={since} />
            </small>
          </div>
          {agent && agent.actions.length > 0 && (
            <ol className="tr-actions-taken" aria-label={t('Latest actions', '最近的操作')}>
              {agent.actions.map(({ at, text }, index) => (
                <li key={index}>
                  <small>{clock(at)}</small> <code>{text}</code>
                </li>
              ))}
            </ol>
          )}
          {job && (
            <small>
              {t('Slurm job', 'Slurm 作业')}{' '}
              {[job.id, job.state, job.node, job.reason].filter(Boolean).join(' · ')}
            </small>
          )}
          {command && (
            <>
              <small>
                <code>{command.step}</code> · <Elapsed since={command.since} />
              </small>
              <pre className="tr-output tr-live" tabIndex={0}>
                <span>
                  {command.output.trimEnd() || t('It has printed nothing yet.', '还没有任何输出。')}
                </span>
              </pre>
            </>
          )}
        </div>
      ))}
    </section>
  )
}

function actorName(actor: string): string {
  return actor.replace(/^attempt-(\d+)$/, t('Attempt $1', '第 $1 次尝试'))
}

function Elapsed({ since }: { since: number }): ReactElement {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everySecond)
    return () => clearInterval(timer)
  }, [])
  const seconds = Math.max(0, Math.floor((now - since) / 1000))
  const [minutes, rest] = [Math.floor(seconds / 60), `${seconds % 60} ${t('s', '秒')}`]
  return <>{minutes === 0 ? rest : `${minutes} ${t('min', '分')} ${rest}`}</>
}
