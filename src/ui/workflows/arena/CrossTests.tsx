import type { ReactElement } from 'react'
import { Notice, Output, Table, Tag } from '../../kit/basics.tsx'
import { Button } from '../../kit/Button.tsx'
import { t } from '../../language.ts'
import { FoldedLog } from '../../logs/CommandLog.tsx'
import { say } from '../../messages/say.ts'
import { useParameter } from '../../navigation.ts'
import type { Match } from './match.ts'

type TestSet = Match['crossTests']['sets'][number]
type Cell = TestSet['cells'][number]

const nameOf = (code: string): string => (code === 'base' ? t('the base', '基线') : code)

function statusOf({ status }: TestSet): string {
  return {
    evidence: t('counts', '计入'),
    failsOnOwnCode: t('fails on its own code', '在自己的代码上失败'),
    passesOnBase: t('the base passes it, or no check runs it', '基线也能通过，或没有检查运行它'),
    void: t('void: it needs names that no rival has', '作废：依赖对手都没有的名称'),
  }[status]
}

function titleOf({ owner }: TestSet, { code, passed }: Cell): string {
  return passed
    ? t(`The tests of ${owner} pass on ${nameOf(code)}`, `${owner} 的测试在 ${nameOf(code)} 上通过`)
    : t(`The tests of ${owner} fail on ${nameOf(code)}`, `${owner} 的测试在 ${nameOf(code)} 上失败`)
}

export function CrossTests({ match }: { match: Match }): ReactElement | null {
  const [open, setOpen] = useParameter('cell')
  const { sets } = match.crossTests
  if (sets.length === 0) return null
  const all = sets.flatMap((set) =>
    set.cells.map((cell) => ({ set, cell, key: `${set.owner}-${cell.code}` })),
  )
  const codes = [...match.contestants.map(({ id }) => id), 'base'].filter((id) =>
    all.some(({ cell }) => cell.code === id),
  )
  const hasChanged = (code: string): boolean =>
    match.contestants.some(({ id, files, unscored }) => id === code && files.length > unscored.length)
  // Until a cell is chosen, the disagreements are shown.
  const shown = all.filter(({ set, cell, key }) =>
    open === '' ? set.status === 'evidence' && !cell.passed && hasChanged(cell.code) : key === open,
  )

  return (
    <section className="tr-stack" aria-label={t('Cross-tests', '交叉测试')}>
      <h3>{t('Cross-tests', '交叉测试')}</h3>
      <small className="tr-prose">
        {t(
          "Each row is one contestant's tests, run on each code. They count if they pass on its own code and fail on the base. Click a cell for its output.",
          '每一行是一位参赛者的测试在各份代码上的结果。只有在自己的代码上通过、在基线上失败的测试才计入。点击单元格可查看输出。',
        )}
      </small>
      <Table
        head={[
          t('Tests of', '测试来自'),
          ...codes.map((code) => (code === 'base' ? t('Base', '基线') : code)),
          '',
        ]}
      >
        {sets.map((set) => (
          <tr key={set.owner}>
            <th scope="row" title={set.files.join(', ')}>
              {set.owner}
            </th>
            {codes.map((code) => {
              const { cell, key } = all.find((one) => one.set === set && one.cell.code === code) ?? {}
              return (
                <td key={code}>
                  {cell ? (
                    <Button
                      look="link"
                      aria-label={titleOf(set, cell)}
                      aria-expanded={key === open}
                      onClick={() => setOpen(key === open ? undefined : key)}
                    >
                      <span className="tr-tick" data-tone={cell.passed ? 'good' : 'bad'}>
                        {cell.passed ? '✓' : '✕'}
                      </span>
                    </Button>
                  ) : (
                    '–'
                  )}
                </td>
              )
            })}
            <td>
              <Tag tone={set.status === 'evidence' ? 'good' : 'warn'}>{statusOf(set)}</Tag>
            </td>
          </tr>
        ))}
      </Table>
      {shown.map(({ set, cell, key }) => (
        <div key={key} className="tr-stack">
          <p>
            <strong>{titleOf(set, cell)}</strong> <code>{cell.command}</code>{' '}
            <small>{say(cell.failure)}</small>
          </p>
          {cell.assertion !== '' && <Output text={cell.assertion} />}
          <FoldedLog id={match.id} name={cell.log} label={t('The whole log', '完整日志')} />
        </div>
      ))}
      {sets
        .filter(({ owner }) => match.changedExpectations.includes(owner))
        .map(({ owner, edits }) => (
          <div key={owner} className="tr-stack">
            <Notice tone="warn">
              {t(
                `${owner} changed what these tests expect. To accept that, apply it with what was set aside.`,
                `${owner} 修改了这些测试的预期。如果接受，请连同被搁置的改动一起应用。`,
              )}
            </Notice>
            <Output text={edits} />
          </div>
        ))}
    </section>
  )
}
