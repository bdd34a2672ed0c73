import type { ReactElement } from 'react'
import { clock, moment } from '../format.ts'
import { Notice, Output } from '../kit/basics.tsx'
import { Select } from '../kit/inputs.tsx'
import { Pager } from '../kit/Pager.tsx'
import { t } from '../language.ts'
import { say } from '../messages/say.ts'
import { useParameter, usePlace } from '../navigation.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { CommandLog } from './CommandLog.tsx'

/** The run's own events, or the output of one of its commands. */
export function RunLog({ id }: { id: string }): ReactElement {
  const [name, setName] = useParameter('log')
  const { data: names = [] } = useServer('logs', { id }, { everyMs: 5 * everySecond })
  return (
    <>
      <div className="tr-row tr-toolbar">
        <Select
          aria-label={t('Which log', '选择日志')}
          value={name}
          onChange={setName}
          options={[...new Set(['', ...names, name])].map((one) => [
            one,
            one || t("The run's events", '运行事件'),
          ])}
        />
      </div>
      {name === '' ? <Events id={id} /> : <CommandLog key={name} id={id} name={name} />}
    </>
  )
}

function Events({ id }: { id: string }): ReactElement {
  // Where each page that was turned back to ends. With none, the latest events are shown as they come.
  const [ends, setEnds] = usePlace('events', id)
  const { data, error } = useServer(
    'events',
    { id, before: ends.at(-1) },
    { everyMs: everySecond, keepsPrevious: true },
  )
  const [first, last] = [data?.events[0], data?.events.at(-1)]
  if (data === undefined || first === undefined || last === undefined)
    return (
      <Notice tone="plain">{error ?? (data && t('Nothing has happened yet.', '还没有任何事件。'))}</Notice>
    )
  return (
    <>
      {(data.hasEarlier || ends.length > 0) && (
        <Pager
          label={`${moment(first.at)} – ${moment(last.at)}`}
          onPrevious={data.hasEarlier ? () => setEnds([...new Set([...ends, first.seq])]) : undefined}
          onNext={ends.length > 0 ? () => setEnds(ends.slice(0, -1)) : undefined}
        />
      )}
      <Output text={data.events.map(({ at, text }) => `${clock(at)}  ${say(text)}`).join('\n')} />
    </>
  )
}
