import { language, t } from './language.ts'

export function figure(value: number | null | undefined): string {
  if (value === null || value === undefined) return '–'
  return value.toLocaleString('en-US', Number.isInteger(value) ? {} : { maximumSignificantDigits: 6 })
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

export function dollars(usd: number | null): string {
  return usd === null ? '–' : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`
}

export function duration(ms: number): string {
  if (ms < 120_000) return `${(ms / 1000).toFixed(1)} ${t('s', '秒')}`
  return ms < 7_200_000
    ? `${Math.round(ms / 60_000)} ${t('min', '分钟')}`
    : `${(ms / 3_600_000).toFixed(1)} ${t('h', '小时')}`
}

export function moment(at: string | number): string {
  return new Date(at).toLocaleString(language.get(), {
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

export function innermost(value: StateValue): string {
  return activePaths(value).at(-1)?.at(-1) ?? ''
}
