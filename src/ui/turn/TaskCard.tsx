import type { ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { activePaths, clock, compact, dollars, figure } from '../format.ts'
import { Notice, Section, Status, Table, Tag } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { word } from '../words.ts'
import { Ledger, Proposals } from './Ledger.tsx'

export type Task = NonNullable<Output<'task'>>

export function TaskCard({ task }: { task: Task }): ReactElement {
  const { context, plan, review, replacement, features, problem } = task
  const regions = activePaths(task.state).filter(
    (path) => path.length === 4 && path[3] !== 'idle' && !path[3]?.startsWith('un'),
  )
  return (
    <>
      <Notice>
        {problem && `${t('Troupe stands aside for this task. ', 'Troupe 已停止介入此任务。')}${problem}`}
      </Notice>
      <Proposals lessons={task.lessons} />
      {context && (
        <Section title={t('Context', '上下文')}>
          <div className="tr-row">
            <progress
              className="tr-grow"
              value={context.tokens}
              max={context.ceiling}
              aria-label={t('Context', '上下文')}
            />
            <Status of={context.pressure} />
          </div>
          <small>
            {t(
              `${figure(context.tokens)} tokens. It may shrink from ${figure(context.threshold)}, and must at ${figure(context.ceiling)}.`,
              `${figure(context.tokens)} token。达到 ${figure(context.threshold)} 时可以压缩，达到 ${figure(context.ceiling)} 时必须压缩。`,
            )}
          </small>
          {replacement && <LastCompaction replacement={replacement} />}
        </Section>
      )}
      <Section title={t('Schedule', '调度')}>
        <div className="tr-row tr-wrap">
          <Status of={task.status} />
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
        <ol className="tr-records">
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
      {review && (
        <Section title={t('Review', '审查')}>
          <Status of={review.status} />
          {review.status !== 'lgtm' && <p className="tr-prose">{review.reason}</p>}
        </Section>
      )}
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
            t('Tokens', 'Token'),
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

function LastCompaction({
  replacement: { tokensBefore, tokensAfter, kept, archived, method },
}: {
  replacement: NonNullable<Task['replacement']>
}): ReactElement {
  const sizes = `${compact(tokensBefore)} → ${compact(tokensAfter)}`
  const sources = [...new Set(kept.map(({ source }) => source))]
  return (
    <details>
      <summary>
        {t(
          `Last compaction, by ${method}: ${sizes}, ${kept.length} kept, ${archived} archived`,
          `上次压缩（${word(method)}）：${sizes}，保留 ${kept.length} 段，归档 ${archived} 段`,
        )}
      </summary>
      <ul className="tr-files">
        {sources.map((source) => (
          <li key={source}>
            <code className="tr-clip">{source}</code>
          </li>
        ))}
      </ul>
      <small>{t('The agent can bring the rest back with recall.', '代理可以用 recall 取回其余内容。')}</small>
    </details>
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
        <strong>{word(record.topic)}</strong> {record.text}
      </>
    )
  return (
    <>
      <strong>{word(record.topic)}</strong> <Tag>{record.by === 'jev' ? 'Jev' : t('local', '本地')}</Tag>{' '}
      {record.why}
    </>
  )
}
