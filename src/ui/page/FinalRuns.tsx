// What a measured verdict rests on.
import type { ReactElement } from 'react'
import { change, figure } from '../format.ts'
import { Notice, Stats, Table } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import type { RunOf } from './run.ts'

type Verification = NonNullable<RunOf<'compare'>['verification']>
type FinalRun = Verification['runs'][number]

interface FinalRunsProps {
  verification: Verification
  /** The headings of the base's column and the result's. */
  sides: [string, string]
}

export function FinalRuns({ verification, sides }: FinalRunsProps): ReactElement {
  const { finding, gateFailure, breach, runs, holdout } = verification
  const estimate = holdout?.estimate
  return (
    <div className="tr-stack">
      <Notice tone={finding === 'better' ? 'plain' : 'warn'}>
        {findingWords(finding)} {finding === 'notOnHoldout' && holdout && findingWords(holdout.finding)}{' '}
        {say(gateFailure ?? breach)}
      </Notice>
      {estimate && (
        <Stats
          items={[
            [`${t('Hold-out', '留出集')} · ${sides[0]}`, figure(estimate.base)],
            [
              `${t('Hold-out', '留出集')} · ${sides[1]}`,
              <>
                {figure(estimate.result)}{' '}
                <small>{estimate.base ? change(estimate.base, estimate.result) : ''}</small>
              </>,
            ],
            [
              t('Gain there, 95% interval', '留出集上的提升（95% 区间）'),
              `${figure(estimate.low)} ${t('to', '至')} ${figure(estimate.high)}`,
            ],
          ]}
        />
      )}
      <Pairs
        of={verification}
        sides={sides}
        title={t(
          `What the verdict rests on: ${runs.length} final runs`,
          `结论的依据：${runs.length} 次最终运行`,
        )}
      />
      {holdout && (
        <Pairs
          of={holdout}
          sides={sides}
          title={t(
            `On the hold-out: ${holdout.runs.length} final runs`,
            `留出集：${holdout.runs.length} 次最终运行`,
          )}
        />
      )}
    </div>
  )
}

interface PairsProps extends Pick<FinalRunsProps, 'sides'> {
  of: Pick<Verification, 'runs' | 'isCold'>
  title: string
}

function Pairs({ of: { runs, isCold }, sides, title }: PairsProps): ReactElement | null {
  const pairs = [...new Set(runs.map(({ pair }) => pair))]
  const runAt = (pair: number, side: FinalRun['side']): FinalRun | undefined =>
    runs.find((run) => run.pair === pair && run.side === side)
  if (runs.length === 0) return null
  return (
    <details open={runs.some(({ problem }) => problem !== null)}>
      <summary>{title}</summary>
      <small className="tr-prose">
        {t('They were taken back to back in fresh checkouts. ', '它们在全新的检出中连续完成。')}
        {isCold && t('Every run began with empty caches.', '每次运行都从空缓存开始。')}
        {pairs.includes(0) &&
          t(
            'Pair 0 filled the empty caches, and is not in the estimate.',
            '第 0 对用于填充空缓存，不计入估计。',
          )}
      </small>
      <Table head={[t('Pair', '测量对'), ...sides]}>
        {pairs.map((pair) => (
          <tr key={pair}>
            <th scope="row">{pair}</th>
            <Value run={runAt(pair, 'base')} />
            <Value run={runAt(pair, 'result')} />
          </tr>
        ))}
      </Table>
    </details>
  )
}

function Value({ run }: { run: FinalRun | undefined }): ReactElement {
  if (!run?.problem)
    return (
      <td>
        {figure(run?.value)} <small>{run?.site}</small>
      </td>
    )
  return (
    <td className="tr-half">
      <span className="tr-prose" data-tone="bad">
        {t('Failed: ', '失败：')}
        {say(run.problem)}
      </span>
    </td>
  )
}

function findingWords(finding: Verification['finding']): string {
  return {
    better: t('The gain held in the final runs.', '提升在最终运行中得到了证实。'),
    worse: t('In the final runs, the result was worse than the base.', '在最终运行中，结果比基线更差。'),
    sameFiles: t('Both sides have the same files.', '两侧的文件完全相同。'),
    gateFailed: t('The result failed a gate in a fresh checkout.', '结果在全新的检出中未通过门禁。'),
    resultFailed: t('The result failed in its final runs.', '结果在最终运行中出现了失败。'),
    baseFailed: t('The base failed in its final runs.', '基线在最终运行中出现了失败。'),
    tooFewPairs: t('Too few pairs were measured in time.', '在时限内完成的测量对太少。'),
    needsWarmCaches: t(
      'The gain needs what an earlier run left in the caches.',
      '提升依赖先前运行留在缓存中的内容。',
    ),
    noDifference: t('The final runs cannot tell the result from the base.', '最终运行无法区分结果与基线。'),
    uncertain: t('The difference may be noise.', '差异可能只是噪声。'),
    underMinImprovement: t(
      'The gain is not shown to reach minImprovement.',
      '未能证明提升达到 minImprovement。',
    ),
    outsideLimits: t('The result was outside a limit in its final runs.', '结果在最终运行中超出了限制。'),
    notOnHoldout: t('The gain did not show on the hold-out.', '提升未能在留出集上得到证实。'),
  }[finding]
}
