import { useEffect, useRef, useState, type ReactElement } from 'react'
import type { Output } from '../../host/web/contract.ts'
import { activePaths, type StateValue } from '../format.ts'
import { Notice } from '../kit/basics.tsx'
import { Button } from '../kit/Button.tsx'
import { useWidth } from '../kit/use-width.ts'
import { t } from '../language.ts'
import { useServer } from '../server/queries.ts'

/** Text that is shrunk further cannot be read. */
const leastScale = 0.75

interface DiagramProps {
  chart: string
  value: StateValue
  /** The lit state to bring into view. */
  focus: string
}

export function Diagram({ chart, value, focus }: DiagramProps): ReactElement {
  const { data, error } = useServer('diagram', { chart })
  return (
    <div className="tr-diagram">
      {data ? <Drawing {...{ chart, value, focus, data }} /> : <Notice>{error}</Notice>}
    </div>
  )
}

function Drawing({ chart, value, focus, data }: DiagramProps & { data: Output<'diagram'> }): ReactElement {
  const frame = useRef<HTMLDivElement>(null)
  const frameWidth = useWidth(frame)
  const [fits, setFits] = useState<boolean>()
  const isFitted = fits ?? frameWidth >= data.width * leastScale
  useEffect(() => {
    const state = frame.current?.querySelector(`[data-state="${focus}"] rect`)?.getBoundingClientRect()
    const box = frame.current?.getBoundingClientRect()
    if (state === undefined || box === undefined) return
    frame.current?.scrollBy({
      top:
        state.top < box.top || state.bottom > box.bottom
          ? state.top + state.height / 2 - box.top - box.height / 2
          : 0,
      left:
        state.left < box.left || state.right > box.right
          ? state.left + state.width / 2 - box.left - box.width / 2
          : 0,
    })
  }, [focus, isFitted, frameWidth])
  const active = new Set(activePaths(value).map((path) => path.join('.')))
  const parents = new Set(data.states.map(({ path }) => path.slice(0, -1).join('.')))
  return (
    <>
      <Button small onClick={() => setFits(!isFitted)}>
        {isFitted ? t('Actual size', '实际大小') : t('Fit', '适应窗口')}
      </Button>
      <div ref={frame} className="tr-scroll" tabIndex={0}>
        <svg
          viewBox={`0 0 ${data.width} ${data.height}`}
          style={{ width: data.width, maxWidth: isFitted ? '100%' : 'none' }}
          role="img"
          aria-label={`${chart}: ${[...active].join(', ')}`}
        >
          <marker
            id="tr-arrow"
            viewBox="0 0 6 6"
            refX="6"
            refY="3"
            markerWidth="6"
            markerHeight="6"
            orient="auto"
          >
            <path d="M0,0L6,3L0,6z" />
          </marker>
          {data.states.map(({ path, x, y, width, height, type, isInitial, description }) => {
            const id = path.join('.')
            const isParent = parents.has(id)
            return (
              <g
                key={id}
                data-state={id}
                data-type={type}
                data-parent={isParent}
                data-active={active.has(id)}
              >
                <title>{description ?? id}</title>
                <rect x={x} y={y} width={width} height={height} rx={type === 'final' ? 14 : 8} />
                {isInitial && <circle cx={x + 9} cy={y + 14} r={2.5} />}
                <text
                  x={isParent ? x + 16 : x + width / 2}
                  y={y + 18}
                  textAnchor={isParent ? 'start' : 'middle'}
                >
                  {path.at(-1)}
                </text>
              </g>
            )
          })}
          {data.arrows.map(({ points, label }, index) => (
            <g key={index} className="tr-arrow">
              <polyline points={points.map(({ x, y }) => `${x},${y}`).join(' ')} markerEnd="url(#tr-arrow)" />
              <text x={label.x} y={label.y + 10}>
                {label.text}
              </text>
            </g>
          ))}
        </svg>
      </div>
    </>
  )
}
