import { useState, type ReactElement } from 'react'
import type { Input, Output } from '../../host/web/contract.ts'
import { activeLeaves, clock, stateName, type StateValue } from '../format.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { t } from '../language.ts'
import { useParameter, usePlace } from '../navigation.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { Diagram } from './Diagram.tsx'
import { openInStately } from './stately.ts'

type Owner = Input<'actors'>['owner']
type Transition = Output<'actors'>['actors'][number]

const childrenAtOnce = 100

export function Statecharts({ owner }: { owner: Owner }): ReactElement {
  const { data, error } = useServer('actors', { owner }, { everyMs: everySecond })
  const [chosen, setChosen] = useParameter('actor')
  const [isBlocked, setBlocked] = useState(false)
  const [shown, setShown] = useState(childrenAtOnce)
  const [root, ...children] = data?.actors ?? []
  if (data === undefined || root === undefined) return <Notice>{error}</Notice>
  const current = children.find(({ actor }) => actor === chosen) ?? root
  const entry = (one: Transition): ReactElement => (
    <button type="button" aria-current={one === current} onClick={() => setChosen(one.actor)}>
      <span className="tr-clip">{one.actor}</span>
      <small>{stateName(one.value)}</small>
    </button>
  )
  return (
    <div className="tr-charts">
      <nav aria-label={t('Actors', 'Actor 树')}>
        <Button
          small
          title={t(
            `Sends the names of states and events to ${data.inspectorUrl}`,
            `将状态名和事件名发送到 ${data.inspectorUrl}`,
          )}
          onClick={() => setBlocked(!openInStately(data.inspectorUrl, owner))}
        >
          {t('Open in Stately', '在 Stately 中打开')} ↗
        </Button>
        <Notice tone="warn">
          {isBlocked &&
            t(
              "The browser blocked the inspector's window. Allow pop-ups for this site, and try again.",
              '浏览器拦截了检查器窗口。请允许此网站的弹出窗口，然后重试。',
            )}
        </Notice>
        {entry(root)}
        <ul>
          {children
            .toReversed()
            .slice(0, shown)
            .map((one) => (
              <li key={one.actor}>{entry(one)}</li>
            ))}
        </ul>
        {children.length > shown && (
          <Button small look="link" onClick={() => setShown(shown + childrenAtOnce)}>
            {t('Show earlier', '显示更早的')}
          </Button>
        )}
      </nav>
      <Actor key={current.actor} owner={owner} latest={current} />
    </div>
  )
}

/** A click on the timeline shows the chart as it stood then. */
function Actor({ owner, latest }: { owner: Owner; latest: Transition }): ReactElement {
  const [[before], setBefore] = usePlace('before', latest.actor)
  const [[moment], setMoment] = usePlace('moment', latest.actor)
  const { data } = useServer('timeline', { owner, actor: latest.actor, before }, { everyMs: everySecond })
  const transitions = data?.transitions ?? []
  const past = transitions.find(({ seq }) => seq === moment)
  const shown = past ?? latest
  const previous = transitions.findLast(({ seq }) => seq < shown.seq)
  function goLive(): void {
    setMoment([])
    setBefore([])
  }
  return (
    <>
      <Diagram
        chart={latest.chart}
        value={shown.value}
        focus={entered(shown.value, previous?.value).join('.')}
      />
      <nav aria-label={t('Timeline', '时间线')}>
        <Button
          small
          whyNot={
            past === undefined && before === undefined && t('This is the present state.', '这就是当前状态。')
          }
          onClick={goLive}
        >
          {t('Back to now', '回到当前')}
        </Button>
        {transitions
          .map((one, index) => (
            <button
              key={one.seq}
              type="button"
              aria-current={one.seq === shown.seq}
              onClick={() => setMoment([one.seq])}
            >
              <span className="tr-clip">
                {changeName(one.value, transitions[index - 1]?.value)}
                <small className="tr-clip">{one.event}</small>
              </span>
              <small>{clock(one.at)}</small>
            </button>
          ))
          .reverse()}
        {data?.hasEarlier && (
          <Button small look="link" onClick={() => setBefore(transitions.slice(0, 1).map(({ seq }) => seq))}>
            {t('Show earlier', '显示更早的')}
          </Button>
        )}
      </nav>
    </>
  )
}

function freshLeaves(value: StateValue, before: StateValue | undefined): string[][] {
  const old = new Set(activeLeaves(before).map(String))
  return activeLeaves(value).filter((path) => !old.has(String(path)))
}

/** The path of the innermost state that the transition entered. */
function entered(value: StateValue, before: StateValue | undefined): string[] {
  return freshLeaves(value, before)[0] ?? activeLeaves(value)[0] ?? []
}

/** A region's state is named with its region. Many regions at once are named by the state that holds them. */
function changeName(value: StateValue, before: StateValue | undefined): string {
  const path = entered(value, before)
  return (
    freshLeaves(value, before).length > 2 ? path.slice(1, 2) : path.slice(path.length > 3 ? -2 : -1)
  ).join('.')
}
