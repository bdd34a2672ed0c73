import { scaleLinear } from 'd3-scale'
import { area, curveStepAfter, line } from 'd3-shape'
import { useMemo, useRef, type ReactElement } from 'react'
import { exactFigure, figure } from '../../format.ts'
import { useWidth } from '../../kit/use-width.ts'
import { t } from '../../language.ts'
import { stateWords } from '../../words.ts'
import type { Research } from './research.ts'

const height = 220
/** No character of an axis's label is wider. */
const charWidth = 7
const margin = { right: 12, top: 10, bottom: 38 }
const failedRow = height - margin.bottom + 10

export function MetricChart({ run, baseline }: { run: Research; baseline: number }): ReactElement {
  const { attempts, kept, noise, maxExperiments, metricName } = run
  // It is drawn at the screen's own size, so that its text is as readable on a phone.
  const frame = useRef<HTMLElement>(null)
  const width = useWidth(frame)
  const drawing = useMemo(() => {
    const band = 2 * (noise ?? 0)
    const byNumber = new Map(attempts.map((attempt) => [attempt.number, attempt]))
    // Attempts that ran at once may have been kept out of order.
    let reached = 0
    const steps = kept.map((number): [number, number] => [
      (reached = Math.max(reached, number)),
      byNumber.get(number)?.metric ?? baseline,
    ])
    const best: [number, number][] = [
      [0, baseline],
      ...steps,
      [attempts.at(-1)?.number ?? 0, steps.at(-1)?.[1] ?? baseline],
    ]
    const values = [
      ...attempts.flatMap(({ metric }) => metric ?? []),
      ...best.flatMap(([, value]) => [value - band, value + band]),
    ]
    const y = scaleLinear(
      [Math.min(...values), Math.max(...values)],
      [height - margin.bottom, margin.top],
    ).nice(4)
    const labelOf = (tick: number): string => exactFigure(Number(tick.toPrecision(12)))
    const left = 12 + charWidth * Math.max(1, ...y.ticks(4).map((tick) => labelOf(tick).length))
    const x = scaleLinear([0, Math.max(maxExperiments, 1)], [left + 8, width - margin.right])
    const radius = width / maxExperiments < 7 ? 2 : 4.5
    const noiseBand = area()
      .x(([at]) => x(at))
      .y0(([, value]) => y(value - band))
      .y1(([, value]) => y(value + band))
      .curve(curveStepAfter)
    return (
      <>
        {y.ticks(4).map((tick) => (
          <g key={tick} className="tr-grid">
            <line x1={left} x2={width - margin.right} y1={y(tick)} y2={y(tick)} />
            <text x={left - 8} y={y(tick) + 4} textAnchor="end">
              {labelOf(tick)}
            </text>
          </g>
        ))}
        {x
          .ticks(width / 90)
          .filter(Number.isInteger)
          .map((tick) => (
            <text key={tick} x={x(tick)} y={height - 4} textAnchor="middle">
              {tick}
            </text>
          ))}
        {band > 0 && <path data-mark="band" d={noiseBand(best) ?? ''} />}
        <path
          data-mark="best"
          d={
            line()
              .x(([at]) => x(at))
              .y(([, value]) => y(value))
              .curve(curveStepAfter)(best) ?? ''
          }
        />
        {attempts.map(({ number, outcome, metric, hypothesis }) => {
          const tip = <title>{`#${number} ${figure(metric)} ${hypothesis}`}</title>
          if (metric !== null)
            return (
              <circle key={number} data-mark={outcome} cx={x(number)} cy={y(metric)} r={radius}>
                {tip}
              </circle>
            )
          return (
            <path key={number} data-mark={outcome} d={`M${x(number) - 3},${failedRow - 3}l6,6m0,-6l-6,6`}>
              {tip}
            </path>
          )
        })}
      </>
    )
  }, [attempts, kept, noise, maxExperiments, baseline, width])

  const legend = [
    ...['kept', 'rejected', 'failed'].map((mark) => [mark, stateWords(mark).text]),
    ['best', t('Best so far', '当前最佳')],
    ...(noise ? [['band', t('Noise, ±2σ', '噪声 ±2σ')]] : []),
  ]
  return (
    <figure ref={frame} className="tr-metric">
      <svg height={height} role="img" aria-label={t(`${metricName} by attempt`, `每次尝试的 ${metricName}`)}>
        {width > 0 && drawing}
      </svg>
      <figcaption className="tr-row tr-wrap tr-end">
        {legend.map(([mark, label]) => (
          <small key={mark} data-legend={mark}>
            {label}
          </small>
        ))}
      </figcaption>
    </figure>
  )
}
