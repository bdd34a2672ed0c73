import type { ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { baseName, compact, dollars, figure, moment } from '../format.ts'
import { Notice, Table } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { Select, Text } from '../kit/inputs.tsx'
import { t } from '../language.ts'
import { say, sayAll } from '../messages/say.ts'
import { goTo, useAddress, useCountParameter, useParameter } from '../navigation.ts'
import { useAction } from '../server/actions.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { stateWords } from '../words.ts'
import { kinds, workflows } from '../workflows/table.ts'
import { Controls } from './Controls.tsx'
import { useKeptPlace } from './places.ts'
import { stateOf } from './run.ts'
import { Progress, RunStatus } from './RunStatus.tsx'
import { Welcome } from './Welcome.tsx'

const runsAtOnce = 30

const states = ['active', 'stopped', 'completed', 'failed', 'cancelled'] as const

export function RunList(): ReactElement {
  const [most, setMost] = useCountParameter('most', runsAtOnce)
  const { search, ...asked } = useAddress()?.parameters ?? {}
  const filter = {
    search,
    kind: kinds.find((one) => one === asked.kind),
    state: states.find((one) => one === asked.state),
  }
  const {
    data: runs,
    error,
    isOutdated,
  } = useServer('runs', { most, ...filter }, { everyMs: everySecond, keepsPrevious: true })
  const isFiltered = isOutdated || Object.values(filter).some(Boolean)
  useKeptPlace('', runs !== undefined)
  if (runs?.length === 0 && !isFiltered) return <Welcome />
  return (
    <>
      <Filters />
      <Notice>{error}</Notice>
      {runs?.length === 0 && <p className="tr-muted">{t('No run matches.', '没有符合条件的运行。')}</p>}
      {runs !== undefined && runs.length > 0 && <RunTable runs={runs} />}
      {runs !== undefined && (runs.length === most || (isOutdated && runs.length >= runsAtOnce)) && (
        <Button onClick={() => setMost(runs.length + runsAtOnce)}>
          {t('Show older runs', '显示更早的运行')}
        </Button>
      )}
    </>
  )
}

function Filters(): ReactElement {
  const [[search, setSearch], [kind, setKind], [state, setState]] = [
    useParameter('search'),
    useParameter('kind'),
    useParameter('state'),
  ]
  const stateLabels = { active: t('Under way', '进行中'), stopped: t('Needs a person', '等待处理') }
  return (
    <search className="tr-row tr-toolbar">
      <Text
        type="search"
        maxLength={200}
        aria-label={t('Search', '搜索')}
        placeholder={t('Search by objective, name, id or repository', '按目标、名称、ID 或仓库搜索')}
        value={search}
        onChange={setSearch}
      />
      <Select
        aria-label={t('Kind', '类型')}
        value={kind}
        onChange={setKind}
        options={[
          ['', t('Every kind', '所有类型')],
          ...kinds.map((one): [string, string] => [one, workflows[one].words().title]),
        ]}
      />
      <Select
        aria-label={t('State', '状态')}
        value={state}
        onChange={setState}
        options={[
          ['', t('Every state', '所有状态')],
          ...states.map((one): [string, string] => [
            one,
            one === 'active' || one === 'stopped' ? stateLabels[one] : stateWords(one).text,
          ]),
        ]}
      />
    </search>
  )
}

function RunTable({ runs }: { runs: Output<'runs'> }): ReactElement {
  const head = [
    t('Run', '运行'),
    t('State', '状态'),
    t('Progress', '进度'),
    t('Result', '结果'),
    t('Tokens', 'Token 数'),
    t('Cost', '费用'),
    '',
  ]
  return (
    <Table stacks head={head}>
      {runs.map((run) => (
        <RunRow key={run.id} run={run} columns={head.length} />
      ))}
    </Table>
  )
}

function RunRow({ run, columns }: { run: Output<'line'>; columns: number }): ReactElement {
  const action = useAction(stateOf(run))
  const views = workflows[run.kind]
  return (
    <>
      <tr>
        <th scope="row" className="tr-wide">
          <Button look="link" onClick={() => goTo(run.id)}>
            <span className="tr-clip">{say(run.objective)}</span>
          </Button>
          <small className="tr-clip">
            {views.words().kind} · {baseName(run.repository)} · {moment(run.createdAt)}
          </small>
        </th>
        <td>
          <RunStatus run={run} />
        </td>
        <td>
          <Progress run={run} />
        </td>
        <td>
          {typeof run.outcome === 'string'
            ? (views.outcome?.(run.outcome) ?? run.outcome)
            : figure(run.outcome)}
        </td>
        <td>{compact(run.tokens)}</td>
        <td>{dollars(run.usd)}</td>
        <td className="tr-actions">
          <Controls run={run} action={action} />
        </td>
      </tr>
      {(run.remedy || action.error) && (
        <tr className="tr-details">
          <td colSpan={columns}>
            <Notice tone={run.status === 'paused' && !action.error ? 'warn' : 'bad'}>
              {action.error ?? sayAll([run.reason, run.remedy])}
            </Notice>
          </td>
        </tr>
      )}
    </>
  )
}
