import type { ReactElement } from 'react'
import { dollars, duration } from '../../format.ts'
import { Table } from '../../kit/basics.tsx'
import { t } from '../../language.ts'
import { useServer } from '../../server/queries.ts'

/** Nothing is shown until the repository has a completed match. */
export function Standings({ repository }: { repository: string }): ReactElement | null {
  const { data: standings = [] } = useServer('standings', { repository })
  if (standings.length === 0) return null
  const head = [
    t('Model', '模型'),
    t('Matches', '比赛场次'),
    t('Wins', '获胜'),
    t('Median cost', '费用中位数'),
    t('Median time', '用时中位数'),
  ]
  const of = (count: number): ReactElement => <small>{t(`of ${count}`, `共 ${count} 次`)}</small>
  return (
    <details>
      <summary>{t('Standings in this repository', '本仓库的战绩')}</summary>
      <Table stacks head={head}>
        {standings.map(({ provider, model, effort, matches, decided, wins, winsBySize, ...spend }) => (
          <tr key={JSON.stringify([provider, model, effort])}>
            <th scope="row">
              {model}
              {effort !== null && ` (${effort})`} <small>{provider}</small>
            </th>
            <td>
              {matches} <small>{t(`${decided} with a winner`, `${decided} 场有胜者`)}</small>
            </td>
            <td>
              {wins}/{matches} · {Math.round((100 * wins) / matches)}%{' '}
              {winsBySize > 0 && <small>{t(`${winsBySize} in a tie`, `${winsBySize} 场为平局`)}</small>}
            </td>
            <td>
              {dollars(spend.medianUsd)} {of(spend.pricedEntries)}
            </td>
            <td>
              {duration(spend.medianMs)} {of(spend.entries)}
            </td>
          </tr>
        ))}
      </Table>
    </details>
  )
}
