import type { ReactElement, ReactNode } from 'react'
import { change, figure, metricTitle } from '../../format.ts'
import { Stats, Table, Verdict } from '../../kit/basics.tsx'
import { t } from '../../language.ts'
import { FinalRuns } from '../../page/FinalRuns.tsx'
import type { RunOf } from '../../page/run.ts'

export type Comparison = RunOf<'compare'>

export function CompareView({ run }: { run: Comparison }): ReactElement {
  const { verdict, verification, comparison, sides, maxPairs, direction } = run
  const estimate = comparison?.estimate
  const named = (label: string, { revision, commit }: Comparison['sides']['base']): string =>
    `${label} · ${revision ?? t('working tree', '工作区')} (${commit.slice(0, 7)})`
  const head: [string, string] = [
    named(t('Base', '基线'), sides.base),
    named(t('Candidate', '候选'), sides.candidate),
  ]
  const stats: [string, ReactNode][] = [
    [t('Verdict', '结论'), <Verdict of={verdict} />],
    [t('Base', '基线'), figure(estimate?.base)],
    [
      t('Candidate', '候选'),
      <>
        {figure(estimate?.candidate)}{' '}
        <small>{estimate?.base ? change(estimate.base, estimate.candidate) : ''}</small>
      </>,
    ],
    [
      t('Gain, 95% interval', '提升（95% 区间）'),
      estimate ? `${figure(estimate.low)} ${t('to', '至')} ${figure(estimate.high)}` : '–',
    ],
    [t('Pairs', '测量对数'), comparison?.pairs ?? `${sides.base.values.length}/${maxPairs}`],
  ]
  return (
    <>
      <Stats items={stats} />
      <small>
        {metricTitle(run)} ·{' '}
        {direction === 'minimize' ? t('Lower is better', '越低越好') : t('Higher is better', '越高越好')}
      </small>
      {verification ? (
        <FinalRuns verification={verification} sides={head} />
      ) : (
        <Table head={['#', ...head]}>
          {sides.base.values.map((value, index) => (
            <tr key={index}>
              <th scope="row">{index + 1}</th>
              <td>{figure(value)}</td>
              <td>{figure(sides.candidate.values[index])}</td>
            </tr>
          ))}
        </Table>
      )}
    </>
  )
}
