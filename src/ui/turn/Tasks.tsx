import { useState, type ReactElement } from 'react'
import { Statecharts } from '../charts/Statecharts.tsx'
import { baseName, dollars, moment } from '../format.ts'
import { everySecond, useServer } from '../hooks.ts'
import { Button, Notice, Status, Table, Tabs } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { view } from '../navigation.ts'
import { TaskCard } from './TaskCard.tsx'

export function TaskList(): ReactElement {
  const { data: tasks, error } = useServer('tasks', { most: 50 }, 2 * everySecond)
  if (tasks === undefined) return <Notice>{error}</Notice>
  if (tasks.length === 0)
    return (
      <p className="tr-muted">
        {t('Each message that you send to the agent will show here.', '你发给代理的每条消息都会显示在这里。')}
      </p>
    )
  return (
    <Table
      head={[t('Request', '请求'), t('State', '状态'), t('Review', '审查'), t('Added cost', '额外费用')]}
    >
      {tasks.map(({ id, request, workspace, createdAt, status, review, extraUsd }) => (
        <tr key={id}>
          <th scope="row" className="tr-wide">
            <Button look="link" onClick={() => view.set({ name: 'task', id })}>
              <span className="tr-clip">{request || id}</span>
            </Button>
            <small className="tr-clip">
              {baseName(workspace)} · {moment(createdAt)}
            </small>
          </th>
          <td>
            <Status of={status} />
          </td>
          <td>{review ? <Status of={review.status} /> : '–'}</td>
          <td>{dollars(extraUsd)}</td>
        </tr>
      ))}
    </Table>
  )
}

export function TaskView({ id }: { id: string }): ReactElement {
  const { data: task, error } = useServer('task', { id }, everySecond)
  const [tab, setTab] = useState<'charts' | 'overview'>('charts')
  if (!task) return <Notice>{error}</Notice>
  return (
    <>
      <div className="tr-title">
        <h2>{task.request || id}</h2>
      </div>
      <Tabs
        chosen={tab}
        onChoose={setTab}
        tabs={[
          ['charts', t('Statechart', '状态图')],
          ['overview', t('Decisions and spend', '决策与花费')],
        ]}
      />
      {tab === 'charts' ? (
        <Statecharts owner={{ taskId: id }} />
      ) : (
        <div className="tr-form">
          <TaskCard task={task} />
        </div>
      )}
    </>
  )
}
