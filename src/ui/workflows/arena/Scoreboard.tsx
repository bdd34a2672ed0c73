import { Fragment, useState, type ReactElement } from 'react'
import { call } from '../../api.ts'
import { compact, dollars, duration, innermost } from '../../format.ts'
import { Button, Notice, Status, Table, Tag } from '../../kit/basics.tsx'
import { Confirm } from '../../kit/Dialog.tsx'
import { t } from '../../language.ts'
import { Apply } from '../../page/Apply.tsx'
import type { Working } from '../../page/run.ts'
import { word } from '../../words.ts'
import { Checks, Ticks } from './Checks.tsx'
import type { Match } from './match.ts'

type Contestant = Match['contestants'][number]

const percent = (score: number | null): string => (score === null ? '–' : `${Number(score.toFixed(1))}%`)

export function Scoreboard({ match, working }: { match: Match; working: Working }): ReactElement {
  const [opened, setOpened] = useState<string[]>([])
  const head = [
    t('Contestant', '参赛者'),
    t('State', '状态'),
    t('Score', '得分'),
    t('Checks', '检查'),
    t('Changed', '改动'),
    t('Tokens', 'Token'),
    t('Cost', '费用'),
    t('Time', '用时'),
    '',
  ]
  const name = (id: string, label: string): ReactElement => (
    <Button
      look="link"
      aria-expanded={opened.includes(id)}
      onClick={() => setOpened(opened.includes(id) ? opened.filter((one) => one !== id) : [...opened, id])}
    >
      {label}
    </Button>
  )
  const details = (id: string, content: ReactElement): ReactElement | false =>
    opened.includes(id) && (
      <tr className="tr-details">
        <td colSpan={head.length}>{content}</td>
      </tr>
    )

  return (
    <>
      <Table head={head}>
        {match.contestants.map((one) => {
          const live = working.find(({ actor }) => actor === one.id)
          return (
            <Fragment key={one.id}>
              <tr>
                <th scope="row">
                  {name(one.id, `${one.id} · ${one.model}${one.effort === null ? '' : ` (${one.effort})`}`)}
                  {live && (
                    <small className="tr-clip">
                      {word(innermost(live.value))} <code>{live.doing}</code>
                    </small>
                  )}
                </th>
                <td>
                  <Status of={one.id === match.winner ? 'winner' : one.status} />
                </td>
                <td>
                  <strong>{percent(one.score)}</strong>{' '}
                  {one.isProvisional && one.score !== null && <Tag>{t('provisional', '暂定')}</Tag>}
                </td>
                <td>
                  <Ticks checks={one.checks} />
                </td>
                <td>
                  {one.files.length > 0
                    ? t(`${one.linesChanged} lines`, `${one.linesChanged} 行`)
                    : one.setAside.length === 0 && '–'}{' '}
                  {one.setAside.length > 0 && (
                    <Tag tone="warn">
                      {t(`${one.setAside.length} set aside`, `${one.setAside.length} 项被搁置`)}
                    </Tag>
                  )}
                </td>
                <td>{compact(one.tokens)}</td>
                <td>{dollars(one.costUsd)}</td>
                <td>{duration(one.ms)}</td>
                <td className="tr-actions">
                  <Actions match={match} contestant={one} />
                </td>
              </tr>
              {details(one.id, <Particulars contestant={one} />)}
            </Fragment>
          )
        })}
        <tr className="tr-muted">
          <th scope="row">{name('base', t('Base', '基线'))}</th>
          <td />
          <td>
            <strong>{percent(match.baseScore)}</strong>
          </td>
          <td>
            <Ticks checks={match.baseChecks} />
          </td>
          <td colSpan={5} />
        </tr>
        {details('base', <Checks checks={match.baseChecks} />)}
      </Table>
      {match.baseChecks.some(({ finalRuns }) => finalRuns.length > 0) && (
        <small className="tr-prose">
          {t(
            'The verdict rests on the final runs alone, taken one at a time in fresh checkouts after every agent had ended. Open a row to see them.',
            '结论只依据最终运行：所有代理结束后，在全新的检出中逐一完成。展开某一行即可查看。',
          )}
        </small>
      )}
    </>
  )
}

function Actions({
  match,
  contestant: { id, status, files, setAside },
}: {
  match: Match
  contestant: Contestant
}): ReactElement | null {
  if (status === 'waiting' || status === 'working') {
    const question = t(`Withdraw ${id}? The others go on.`, `让 ${id} 退出比赛？其他参赛者会继续。`)
    return (
      <Confirm
        look="ghost"
        label={t('Withdraw', '退出')}
        verb={t('Withdraw', '退出')}
        question={question}
        onConfirm={() => call('withdraw', { id: match.id, contestant: id })}
      />
    )
  }
  return files.length + setAside.length === 0 ? null : (
    <Apply run={match} name={id} setAside={setAside} isBest={id === match.winner} />
  )
}

function Particulars({
  contestant: { message, problem, setAside, unscored, leftOut, checks },
}: {
  contestant: Contestant
}): ReactElement {
  return (
    <div className="tr-stack">
      <Notice tone="warn">{problem}</Notice>
      {message && <p className="tr-prose">{message}</p>}
      <Notice tone="warn">
        {setAside.length > 0 &&
          `${t('Set aside, as changes to what judges it: ', '以下改动涉及评判标准，已被搁置：')}${setAside.join(', ')}`}
      </Notice>
      <Notice tone="plain">
        {leftOut.length > 0 && `${t('Left out of its commit: ', '未纳入提交：')}${leftOut.join(', ')}`}
      </Notice>
      <Notice tone="plain">
        {unscored.length > 0 &&
          `${t('New tests, applied with it but not scored: ', '新增的测试会随改动应用，但不计分：')}${unscored.join(', ')}`}
      </Notice>
      <Checks checks={checks} />
    </div>
  )
}
