import { t, useLanguage } from './language.ts'

/** Six significant digits, or as many more as keep a fraction from reading as a whole number. */
export function figure(value: number | null | undefined): string {
  if (value === null || value === undefined) return '–'
  const rounded = [6, 7, 8, 9, 10, 11, 12].map((digits) => Number(value.toPrecision(digits)))
  return exactFigure(
    Number.isInteger(value) ? value : (rounded.find((one) => !Number.isInteger(one)) ?? Math.round(value)),
  )
}

/** With all its digits. A very small or very large value gets an exponent. */
export function exactFigure(value: number): string {
  const size = Math.abs(value)
  if (size === 0) return '0'
  return size < 1e-4 || size >= 1e15
    ? value.toExponential()
    : value.toLocaleString('en-US', { maximumSignificantDigits: 15 })
}

/** A change as a share of where it began. However small, it is not rounded to nothing. */
export function change(from: number, to: number): string {
  return ((to - from) / Math.abs(from)).toLocaleString('en-US', {
    style: 'percent',
    signDisplay: 'exceptZero',
    maximumSignificantDigits: 3,
  })
}

export function compact(value: number): string {
  return value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 })
}

/** No cost is rounded to nothing. */
export function dollars(usd: number | null): string {
  if (usd === null) return '–'
  if (usd > 0 && usd < 0.0001) return `$${usd.toLocaleString('en-US', { maximumSignificantDigits: 2 })}`
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`
}

export function duration(ms: number): string {
  if (ms < 120_000) return `${(ms / 1000).toFixed(1)} ${t('s', '秒')}`
  return ms < 7_200_000
    ? `${Math.round(ms / 60_000)} ${t('min', '分钟')}`
    : `${(ms / 3_600_000).toFixed(1)} ${t('h', '小时')}`
}

export function moment(at: string | number): string {
  return new Date(at).toLocaleString(useLanguage.getState(), {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hour12: false,
  })
}

export function clock(at: string | number): string {
  return new Date(at).toLocaleTimeString('en-GB')
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path
}

export type StateValue = string | { [key: string]: StateValue | undefined }

/** Every active state, each as its path. */
export function activePaths(value: StateValue | undefined): string[][] {
  if (typeof value !== 'object') return value === undefined ? [] : [[value]]
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...activePaths(inner).map((path) => [key, ...path]),
  ])
}

/** The active states that have no active state within them. */
export function activeLeaves(value: StateValue | undefined): string[][] {
  const paths = activePaths(value)
  return paths.filter((path, index) => (paths[index + 1]?.length ?? 0) <= path.length)
}

/** In parallel regions no single leaf tells the truth, so the state that holds them all is named. */
export function stateName(value: StateValue): string {
  const [leaf = [], another] = activeLeaves(value)
  return (another === undefined ? leaf.at(-1) : leaf[0]) ?? ''
}

/** A metric's name with its unit, unless the name says that already. */
export function metricTitle({ metricName, unit }: { metricName: string; unit: string | null }): string {
  return unit === null || unit === metricName ? metricName : `${metricName} (${unit})`
}
