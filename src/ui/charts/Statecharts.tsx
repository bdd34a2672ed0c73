import { useState, type ReactElement } from 'react'
import type { Input, Output } from '../../host/web/contract.ts'
import { activePaths, clock, innermost, type StateValue } from '../format.ts'
import { everySecond, useServer } from '../hooks.ts'
import { Button, Notice } from '../kit/basics.tsx'
import { t } from '../language.ts'
import { Diagram } from './Diagram.tsx'
import { openInStately } from './stately.ts'

type Owner = Input<'actors'>['owner']
type Transition = Output<'actors'>['actors'][number]

const childrenAtOnce = 100

export function Statecharts({ owner }: { owner: Owner }): ReactElement {
  const { data, error } = useServer('actors', { owner }, everySecond)
  const [chosen, setChosen] = useState<string>()
  const [shown, setShown] = useState(childrenAtOnce)
  const [root, ...children] = data?.actors ?? []
  if (data === undefined || root === undefined) return <Notice>{error}</Notice>
  const current = children.find(({ actor }) => actor === chosen) ?? root
  const entry = (one: Transition): ReactElement => (
    <button type="button" aria-current={one === current} onClick={() => setChosen(one.actor)}>
      <span className="tr-clip">{one.actor}</span>
      <small>{innermost(one.value)}</small>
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
          onClick={() => openInStately(data.inspectorUrl, owner)}
        >
          {t('Open in Stately', '在 Stately 中打开')} ↗
        </Button>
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
  const [before, setBefore] = useState<number>()
  const [past, setPast] = useState<Transition>()
  const { data } = useServer('timeline', { owner, actor: latest.actor, before }, everySecond)
  const transitions = data?.transitions ?? []
  function goLive(): void {
    setPast(undefined)
    setBefore(undefined)
  }
  return (
    <>
      <Diagram chart={latest.chart} value={(past ?? latest).value} />
      <nav aria-label={t('Timeline', '时间线')}>
        <Button small disabled={past === undefined && before === undefined} onClick={goLive}>
          {t('Back to now', '回到当前')}
        </Button>
        {transitions
          .map((one, index) => (
            <button
              key={one.seq}
              type="button"
              aria-current={one.seq === (past ?? latest).seq}
              onClick={() => setPast(one)}
            >
              <span className="tr-clip">
                {entered(one.value, transitions[index - 1]?.value)}
                <small className="tr-clip">{one.event}</small>
              </span>
              <small>{clock(one.at)}</small>
            </button>
          ))
          .reverse()}
        {data?.hasEarlier && (
          <Button small look="link" onClick={() => setBefore(transitions[0]?.seq)}>
            {t('Show earlier', '显示更早的')}
          </Button>
        )}
      </nav>
    </>
  )
}

/** The first innermost state that was not active before. */
function entered(value: StateValue, before: StateValue | undefined): string {
  const old = new Set(activePaths(before).map(String))
  const fresh = activePaths(value).filter((path) => !old.has(String(path)))
  const leaves = fresh.filter((path, index) => (fresh[index + 1]?.length ?? 0) <= path.length)
  return (
    (leaves.length > 2 ? fresh[1]?.slice(-1) : leaves[0]?.slice(leaves[0].length > 3 ? -2 : -1))?.join('.') ??
    ''
  )
}
