import type { ReactElement } from 'react'
import { activePaths, clock, compact, dollars } from '../format.ts'
import { Notice, Section, Table, Tag } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { word } from '../words.ts'
import { ContextSize } from './ContextSize.tsx'
import { Ledger, Proposals } from './Ledger.tsx'
import { Review } from './Review.tsx'
import { jevTroubleIn, type Task } from './task.ts'
import { TaskStatus } from './TaskStatus.tsx'

export function TaskCard({ task }: { task: Task }): ReactElement {
  const { plan, features, problem } = task
  const regions = activePaths(task.interrupted ? undefined : task.state).filter(
    (path) => path.length === 4 && path[3] !== 'idle' && !path[3]?.startsWith('un'),
  )
  const trouble = jevTroubleIn(task)
  return (
    <>
      <Notice>
        {problem && `${t('Troupe stands aside for this task. ', 'Troupe 已停止介入此任务。')}${say(problem)}`}
      </Notice>
      <Notice>
        {trouble &&
          `${trouble} ${t("The local judge decides in Jev's place.", '本地评判者会代替 Jev 做决定。')}`}
      </Notice>
      <Proposals lessons={task.lessons} />
      <ContextSize task={task} />
      <Section title={t('Schedule', '调度')}>
        <div className="tr-row tr-wrap">
          <TaskStatus task={task} />
          {regions.map(([, , region = '', state = '']) => (
            <Tag key={region}>
              {word(region)}: {word(state)}
            </Tag>
          ))}
        </div>
        {plan && features?.effort && (
          <p>
            {t('Work: ', '任务类型：')}
            {word(plan.tag)} · {t('Thinking: ', '思考策略：')}
            {word(plan.thinking)}
          </p>
        )}
        {features?.delegation === 'untouched' && (
          <small>
            {t(
              'Only what is free is on. Set the mode to auto in Settings for a reviewer and the rest.',
              '目前只启用了免费功能。在设置中把模式改为 auto，即可启用审查等功能。',
            )}
          </small>
        )}
        <ol className="tr-records" tabIndex={0}>
          {task.records
            .map((record, index) => (
              <li key={index}>
                <small>{clock(record.at)}</small>
                <span>
                  <Record record={record} />
                </span>
              </li>
            ))
            .reverse()}
        </ol>
      </Section>
      <Review task={task} />
      <Section
        title={t(
          `Spend · Troupe adds ${dollars(task.extraUsd)}`,
          `花费 · Troupe 额外增加 ${dollars(task.extraUsd)}`,
        )}
      >
        <Table
          head={[
            t('Role', '角色'),
            t('Requests', '请求'),
            t('Tokens', 'Token 数'),
            t('Cached', '缓存命中'),
            t('Cost', '费用'),
          ]}
        >
          {task.spend.map(({ role, model, requests, inputTokens, cachedTokens, outputTokens, usd }) => (
            <tr key={role + model}>
              <th scope="row" title={model}>
                {word(role)}
              </th>
              <td>{requests}</td>
              <td>{compact(inputTokens + cachedTokens + outputTokens)}</td>
              <td>{Math.round((100 * cachedTokens) / (inputTokens + cachedTokens || 1))}%</td>
              <td>{dollars(usd)}</td>
            </tr>
          ))}
        </Table>
      </Section>
      <Ledger task={task} />
    </>
  )
}

function Record({ record }: { record: Task['records'][number] }): ReactElement {
  if (record.type === 'replacement')
    return (
      <>
        <strong>{word('compaction')}</strong> {compact(record.tokensBefore)} → {compact(record.tokensAfter)}
      </>
    )
  if (record.type === 'note')
    return (
      <>
        <strong>{word(record.topic)}</strong> {say(record.text)}
      </>
    )
  return (
    <>
      <strong>{word(record.topic)}</strong> <Tag>{record.by === 'jev' ? 'Jev' : t('local', '本地')}</Tag>{' '}
      {say(record.why)}
    </>
  )
}
