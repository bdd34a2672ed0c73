import type { ReactElement } from 'react'
import { Statecharts } from '../charts/Statecharts.tsx'
import { baseName, dollars, moment } from '../format.ts'
import { Notice, Table, Tabs } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { goTo, useCountParameter, useTab } from '../navigation.ts'
import { useKeptPlace } from '../page/places.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { TaskCard } from './TaskCard.tsx'
import { ReviewStatus, TaskStatus } from './TaskStatus.tsx'

const tasksAtOnce = 50

export function TaskList(): ReactElement {
  const [most, setMost] = useCountParameter('most', tasksAtOnce)
  const { data: tasks, error } = useServer(
    'tasks',
    { most },
    { everyMs: 2 * everySecond, keepsPrevious: true },
  )
  useKeptPlace('turns', tasks !== undefined)
  if (tasks === undefined) return <Notice>{error}</Notice>
  if (tasks.length === 0)
    return (
      <p className="tr-muted">
        {t('Each message that you send to the agent will show here.', '你发给代理的每条消息都会显示在这里。')}
      </p>
    )
  return (
    <>
      <Table
        stacks
        head={[t('Request', '请求'), t('State', '状态'), t('Review', '审查'), t('Added cost', '额外费用')]}
      >
        {tasks.map((task) => (
          <tr key={task.id}>
            <th scope="row" className="tr-wide">
              <Button look="link" onClick={() => goTo(`turns/${task.id}`)}>
                <span className="tr-clip">{task.request || task.id}</span>
              </Button>
              <small className="tr-clip">
                {baseName(task.workspace)} · {moment(task.createdAt)}
              </small>
            </th>
            <td>
              <TaskStatus task={task} />
            </td>
            <td>
              <ReviewStatus task={task} />
            </td>
            <td>{dollars(task.extraUsd)}</td>
          </tr>
        ))}
      </Table>
      {tasks.length === most && (
        <Button onClick={() => setMost(most + tasksAtOnce)}>{t('Show older turns', '显示更早的轮次')}</Button>
      )}
    </>
  )
}

export function TaskView({ id }: { id: string }): ReactElement {
  const { data: task, error } = useServer('task', { id }, { everyMs: everySecond })
  const [tab, setTab] = useTab(['charts', 'overview'])
  if (!task)
    return <Notice>{task === null ? t(`There is no turn "${id}".`, `没有对话轮次“${id}”。`) : error}</Notice>
  return (
    <>
      <div className="tr-title">
        <h2>{task.request || id}</h2>
        <TaskStatus task={task} />
      </div>
      <Tabs
        label={t('Views of the turn', '轮次的视图')}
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
