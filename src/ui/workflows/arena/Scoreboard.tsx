import { Fragment, type ReactElement } from 'react'
import { compact, dollars, duration } from '../../format.ts'
import { Notice, Status, Table, Tag } from '../../kit/basics.tsx'
import { Button } from '../../kit/Button.tsx'
import { Confirm } from '../../kit/Dialog.tsx'
import { t } from '../../language.ts'
import { say, sayAll } from '../../messages/say.ts'
import { useParameter } from '../../navigation.ts'
import { Apply } from '../../page/Apply.tsx'
import { Branch } from '../../page/Branch.tsx'
import { isStopped } from '../../page/run.ts'
import { call, useIsConnected } from '../../server/api.ts'
import { Checks, Ticks } from './Checks.tsx'
import type { Match } from './match.ts'

type Contestant = Match['contestants'][number]

const percent = (score: number | null): string => (score === null ? '–' : `${Number(score.toFixed(1))}%`)

const isUnfinished = ({ status }: Contestant): boolean => status === 'waiting' || status === 'working'

/** A contestant that has not ended is at work only while its match is. */
function stateIn(match: Match, contestant: Contestant): string {
  const { id, status } = contestant
  if (id === match.winner) return 'winner'
  if (!isUnfinished(contestant)) return status
  if (isStopped(match)) return match.interrupted ? 'interrupted' : 'paused'
  const step = match.steps.find(({ actor }) => actor === id)
  return step === undefined ? 'waiting' : step.state.startsWith('waitingFor') ? step.state : 'working'
}

export function Scoreboard({ match }: { match: Match }): ReactElement {
  const [open, setOpen] = useParameter('open')
  const opened = open.split(',').filter(Boolean)
  const isConnected = useIsConnected()
  const head = [
    t('Contestant', '参赛者'),
    t('State', '状态'),
    t('Score', '得分'),
    t('Checks', '检查'),
    t('Changed', '改动'),
    t('Tokens', 'Token 数'),
    t('Cost', '费用'),
    t('Time', '用时'),
    '',
  ]
  const name = (id: string, label: string): ReactElement => (
    <Button
      look="link"
      aria-expanded={opened.includes(id)}
      onClick={() =>
        setOpen((opened.includes(id) ? opened.filter((one) => one !== id) : [...opened, id]).join())
      }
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
      <Table stacks head={head}>
        {match.contestants.map((one) => {
          const live = match.steps.find(({ actor }) => actor === one.id)
          return (
            <Fragment key={one.id}>
              <tr>
                <th scope="row">
                  {name(one.id, `${one.id} · ${one.model}${one.effort === null ? '' : ` (${one.effort})`}`)}
                </th>
                <td>
                  <Status of={isConnected || !isUnfinished(one) ? stateIn(match, one) : 'unknown'} />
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
                <td>{duration(live?.agent?.ms ?? one.ms)}</td>
                <td className="tr-actions">
                  <Actions match={match} contestant={one} />
                </td>
              </tr>
              {details(one.id, <Particulars match={match} contestant={one} />)}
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
        {details('base', <Checks id={match.id} checks={match.baseChecks} />)}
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

function Actions({ match, contestant }: { match: Match; contestant: Contestant }): ReactElement | null {
  const { id, model, files, setAside } = contestant
  if (isUnfinished(contestant)) {
    const question = t(
      `Withdraw ${id} (${model})? The others go on.`,
      `让 ${id}（${model}）退出比赛？其他参赛者会继续。`,
    )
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
    <div className="tr-row">
      {files.length > 0 && <Branch run={match} name={id} />}
      <Apply
        run={match}
        name={id}
        model={model}
        setAside={setAside}
        isBest={id === match.winner}
        takesSetAside={match.changedExpectations.includes(id)}
      />
    </div>
  )
}

function Particulars({
  match,
  contestant: { message, problem, setAside, unscored, leftOut, checks, tries, standingTry },
}: {
  match: Match
  contestant: Contestant
}): ReactElement {
  return (
    <div className="tr-stack">
      <Notice tone="warn">{say(problem)}</Notice>
      {tries > 1 && (
        <small>
          {t(
            `It had ${tries} tries, and try ${standingTry} stands.`,
            `共尝试 ${tries} 次，以第 ${standingTry} 次为准。`,
          )}
        </small>
      )}
      {message && <p className="tr-prose">{message}</p>}
      <Notice tone="warn">
        {setAside.length > 0 &&
          `${t('Set aside, as changes to what judges it: ', '以下改动涉及评判标准，已被搁置：')}${setAside.join(', ')}`}
      </Notice>
      <Notice tone="plain">
        {leftOut.length > 0 && `${t('Left out of its commit: ', '未纳入提交：')}${sayAll(leftOut, ', ')}`}
      </Notice>
      <Notice tone="plain">
        {unscored.length > 0 &&
          `${t('New tests, applied with it but not scored: ', '新增的测试会随改动应用，但不计分：')}${unscored.join(', ')}`}
      </Notice>
      <Checks id={match.id} checks={checks} />
    </div>
  )
}
