import { Fragment, type ReactElement } from 'react'
import { DiffViewer } from '../../diff/DiffViewer.tsx'
import { change, figure, metricTitle } from '../../format.ts'
import { Notice, Stats, Status, Table, Tag, Verdict } from '../../kit/basics.tsx'
import { Button } from '../../kit/Button.tsx'
import { Checkbox } from '../../kit/inputs.tsx'
import { t } from '../../language.ts'
import { FoldedLog } from '../../logs/CommandLog.tsx'
import { say } from '../../messages/say.ts'
import { useCountParameter, useParameter } from '../../navigation.ts'
import { FinalRuns } from '../../page/FinalRuns.tsx'
import { useServer } from '../../server/queries.ts'
import { MetricChart } from './MetricChart.tsx'
import type { Research } from './research.ts'
import { Guidance } from './steering.tsx'

const rowsAtOnce = 50

export function ResearchView({ run }: { run: Research }): ReactElement {
  const [opened, setOpened] = useParameter('attempt')
  const [shown, setShown] = useCountParameter('most', rowsAtOnce)
  const [only, setOnly] = useParameter('only')
  const isKeptOnly = only === 'kept'
  const attempts = run.attempts.filter(({ outcome }) => !isKeptOnly || outcome === 'kept').reverse()
  const head = ['#', t('Outcome', '结果'), metricTitle(run), t('Hypothesis', '假设'), t('Model', '模型')]
  return (
    <>
      <Figures run={run} />
      {run.verification && (
        <FinalRuns verification={run.verification} sides={[t('Baseline', '基线'), t('Best', '最佳')]} />
      )}
      {run.baseline !== null && <MetricChart run={run} baseline={run.baseline} />}
      <Guidance run={run} />
      {run.attempts.length > rowsAtOnce && (
        <Checkbox
          label={t('Only those that were kept', '只看保留的尝试')}
          checked={isKeptOnly}
          onChange={(isOn) => setOnly(isOn ? 'kept' : undefined)}
        />
      )}
      {attempts.length > 0 && (
        <Table stacks head={head}>
          {attempts.slice(0, shown).map(({ number, outcome, metric, hypothesis, reason, model }) => (
            <Fragment key={number}>
              <tr>
                <th scope="row">{number}</th>
                <td>
                  <Status of={outcome} />{' '}
                  {run.failedAttempts.includes(number) && (
                    <Tag tone="bad">{t('did not hold', '未经受住验证')}</Tag>
                  )}
                </td>
                <td>{figure(metric)}</td>
                <td className="tr-wide">
                  <Button
                    look="link"
                    aria-expanded={String(number) === opened}
                    onClick={() => setOpened(String(number) === opened ? undefined : String(number))}
                  >
                    <span className="tr-clip">{hypothesis || say(reason)}</span>
                  </Button>
                </td>
                <td className="tr-muted">{model}</td>
              </tr>
              {String(number) === opened && (
                <tr className="tr-details">
                  <td colSpan={head.length}>
                    <Attempt id={run.id} number={number} />
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </Table>
      )}
      {attempts.length > shown && (
        <Button onClick={() => setShown(shown + 4 * rowsAtOnce)}>
          {t('Show earlier attempts', '显示更早的尝试')}
        </Button>
      )}
    </>
  )
}

function Figures({ run }: { run: Research }): ReactElement {
  const { verdict, verification, comparison, noise, attempts, maxExperiments, kept } = run
  const estimate = comparison?.estimate
  const final = verification?.estimate
  const { baseline, best } = final ? { baseline: final.base, best: final.result } : (estimate ?? run)
  const isProvisional = kept.length > 0 && verdict !== 'improved' && !final && !estimate
  const share = baseline && best !== null && kept.length > 0 ? change(baseline, best) : ''
  return (
    <Stats
      items={[
        [t('Verdict', '结论'), <Verdict of={verdict} />],
        [t('Baseline', '基线'), figure(baseline)],
        [
          isProvisional ? t('Best, provisional', '最佳（暂定）') : t('Best', '最佳'),
          <>
            {figure(best)} <small>{share}</small>
          </>,
        ],
        estimate
          ? [
              t('Gain, 95% interval', '提升（95% 区间）'),
              `${figure(estimate.low)} ${t('to', '至')} ${figure(estimate.high)}`,
            ]
          : [
              t('Noise', '噪声'),
              noise === 0 && !run.noisy ? t('None', '无') : noise ? `± ${figure(noise)}` : '–',
            ],
        [
          t('Attempts', '尝试'),
          <>
            {attempts.length}/{maxExperiments}{' '}
            <small>{t(`${kept.length} kept`, `保留 ${kept.length}`)}</small>
          </>,
        ],
      ]}
    />
  )
}

function Attempt({ id, number }: { id: string; number: number }): ReactElement {
  const { data, error } = useServer('attempt', { id, number })
  if (data === undefined) return <Notice>{error}</Notice>
  const { hypothesis, reason, outcome, otherMetrics, commit, logNames } = data
  return (
    <div className="tr-stack">
      <p className="tr-prose">{hypothesis}</p>
      <Notice tone={outcome === 'failed' ? 'warn' : 'plain'}>
        {[
          say(reason),
          ...Object.entries(otherMetrics).map(([name, value]) => `${name} = ${figure(value)}`),
        ].join('\n')}
      </Notice>
      {commit !== null && <DiffViewer sides={[{ choice: { id, name: String(number) } }]} />}
      {logNames.map((name) => (
        <FoldedLog key={name} id={id} name={name} label={name} />
      ))}
    </div>
  )
}
