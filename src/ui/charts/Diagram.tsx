import { useEffect, useRef, useState, type ReactElement } from 'react'
import { activePaths, type StateValue } from '../format.ts'
import { useServer } from '../hooks.ts'
import { Button, Notice } from '../kit/basics.tsx'
import { t } from '../language.ts'

export function Diagram({ chart, value }: { chart: string; value: StateValue }): ReactElement {
  const { data, error } = useServer('diagram', { chart })
  const [isFitted, setFitted] = useState(true)
  const frame = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const lit = frame.current?.querySelector('[data-active=true][data-parent=false]')
    const [state, box] = [lit?.getBoundingClientRect(), frame.current?.getBoundingClientRect()]
    if (state && box && (state.top < box.top || state.bottom > box.bottom))
      frame.current?.scrollBy({ top: state.top - box.top - box.height / 2 })
  }, [data, JSON.stringify(value)])
  if (data === undefined)
    return (
      <div className="tr-diagram">
        <Notice>{error}</Notice>
      </div>
    )
  const active = new Set(activePaths(value).map((path) => path.join('.')))
  const parents = new Set(data.states.map(({ path }) => path.slice(0, -1).join('.')))
  return (
    <div className="tr-diagram">
      <Button small onClick={() => setFitted(!isFitted)}>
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
    </div>
  )
}
