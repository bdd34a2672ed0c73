import { Fragment, type ReactElement } from 'react'
import { change, figure, metricTitle } from '../../format.ts'
import { Notice, Stats, Status, Table, Tag, Verdict } from '../../kit/basics.tsx'
import { Button } from '../../kit/Button.tsx'
import { Checkbox } from '../../kit/inputs.tsx'
import { t } from '../../language.ts'
import { say } from '../../messages/say.ts'
import { setParameters, useCountParameter, useParameter } from '../../navigation.ts'
import { FinalRuns } from '../../page/FinalRuns.tsx'
import { Guidance } from '../../page/Guidance.tsx'
import { Attempt } from './Attempt.tsx'
import { AttemptTree } from './AttemptTree.tsx'
import { MetricChart } from './MetricChart.tsx'
import { ProposerNotes } from './ProposerNotes.tsx'
import type { Research } from './research.ts'

const rowsAtOnce = 50

export function ResearchView({ run }: { run: Research }): ReactElement {
  const [opened, setOpened] = useParameter('attempt')
  const [shown, setShown] = useCountParameter('most', rowsAtOnce)
  const [only, setOnly] = useParameter('only')
  const isKeptOnly = only === 'kept'
  const attempts = run.attempts.filter(({ outcome }) => !isKeptOnly || outcome === 'kept').reverse()
  const head = ['#', t('Outcome', '结果'), metricTitle(run), t('Hypothesis', '假设'), t('Model', '模型')]
  const pick = run.holdoutPick
  function open(number: number): void {
    setParameters({
      attempt: String(number),
      only: undefined,
      most: String(
        Math.max(shown, run.attempts.length - run.attempts.findIndex((one) => one.number === number)),
      ),
    })
    requestAnimationFrame(() => document.querySelector('.tr-details')?.scrollIntoView({ block: 'nearest' }))
  }
  return (
    <>
      <Figures run={run} />
      {run.verification && (
        <FinalRuns verification={run.verification} sides={[t('Baseline', '基线'), t('Best', '最佳')]} />
      )}
      {pick && (
        <Notice tone="plain">
          {t(
            `Attempt ${pick.attempt} does better on the hold-out, at ${figure(pick.value)}. It was picked on the hold-out, so that value flatters it.`,
            `第 ${pick.attempt} 次尝试在留出集上更好，为 ${figure(pick.value)}。它是按留出集挑选出来的，因此该数值偏乐观。`,
          )}
        </Notice>
      )}
      {run.baseline !== null && <MetricChart run={run} baseline={run.baseline} />}
      {run.attempts.length > 0 && <AttemptTree run={run} opened={opened} onOpen={open} />}
      <ProposerNotes notes={run.proposerNotes} />
      <Notice tone="plain">{say(run.forecast)}</Notice>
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
          {attempts
            .slice(0, shown)
            .map(({ number, outcome, metric, hypothesis, reason, model, keptByHand }) => (
              <Fragment key={number}>
                <tr>
                  <th scope="row">{number}</th>
                  <td>
                    <Status of={outcome} /> {keptByHand && <Tag tone="warn">{t('by hand', '手动')}</Tag>}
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
                      <Attempt run={run} number={number} />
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
