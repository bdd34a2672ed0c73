// Which attempt each one started from.
import { stratify, tree } from 'd3-hierarchy'
import { linkVertical } from 'd3-shape'
import { useMemo, type ReactElement } from 'react'
import { figure } from '../../format.ts'
import { t } from '../../language.ts'
import { stateWords } from '../../words.ts'
import type { Research } from './research.ts'

type Node = Pick<Research['attempts'][number], 'number' | 'parent' | 'outcome' | 'metric' | 'hypothesis'>

const [column, row, radius] = [30, 42, 12]

interface TreeProps {
  run: Research
  opened: string
  onOpen: (number: number) => void
}

export function AttemptTree({ run: { attempts, baseline }, opened, onOpen }: TreeProps): ReactElement {
  const root = useMemo(() => {
    const first: Node = { number: 0, parent: null, outcome: 'kept', metric: baseline, hypothesis: '' }
    const nodes = stratify<Node>()
      .id(({ number }) => String(number))
      .parentId(({ number, parent }) => (number === 0 ? null : String(parent ?? 0)))([first, ...attempts])
    return tree<Node>()
      .nodeSize([column, row])
      .separation(() => 1)(nodes)
  }, [attempts, baseline])
  const nodes = root.descendants()
  const across = nodes.map(({ x }) => x)
  const left = Math.min(...across) - column / 2
  const [width, height] = [Math.max(...across) + column / 2 - left, root.height * row + column]
  const edge = linkVertical()
  return (
    <details open={root.height <= 4}>
      <summary>{t('What each attempt started from', '每次尝试的起点')}</summary>
      <div className="tr-scroll tr-tree">
        <svg width={width} height={height} viewBox={`${left} ${-column / 2} ${width} ${height}`}>
          {root.links().map(({ source, target }) => (
            <path
              key={target.id}
              d={edge({ source: [source.x, source.y], target: [target.x, target.y] }) ?? ''}
            />
          ))}
          {nodes.map(({ x, y, data: { number, parent, outcome, metric, hypothesis } }) => {
            const state = `${stateWords(outcome).text} ${figure(metric)}`
            const label =
              number === 0
                ? `${t('Baseline', '基线')} ${figure(metric)}`
                : t(
                    `Attempt ${number}, from ${parent ?? 0}: ${state}`,
                    `第 ${number} 次尝试，起点 ${parent ?? 0}：${state}`,
                  )
            const asButton = number > 0 && {
              role: 'button',
              tabIndex: 0,
              'aria-pressed': String(number) === opened,
              onClick: () => onOpen(number),
              onKeyDown: ({ key }: { key: string }) => (key === 'Enter' || key === ' ') && onOpen(number),
            }
            return (
              <g
                key={number}
                role="img"
                aria-label={label}
                data-outcome={outcome}
                transform={`translate(${x},${y})`}
                {...asButton}
              >
                <title>{`${label}\n${hypothesis}`}</title>
                <circle r={radius} />
                <text>{number}</text>
              </g>
            )
          })}
        </svg>
      </div>
    </details>
  )
}
