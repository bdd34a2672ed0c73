// Amounts as people read them.

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en-US')} ${noun}${amount === 1 ? '' : 's'}`
}

export function duration(ms: number): string {
  const rounded = (amount: number): number => Math.round(amount * 10) / 10
  if (ms < 1000) return `${Math.round(ms)} ms`
  if (ms < 120_000) return `${rounded(ms / 1000)} s`
  return ms < 7_200_000 ? `${rounded(ms / 60_000)} min` : `${rounded(ms / 3_600_000)} h`
}

export function dollars(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`
}

/** Formats a metric to six significant digits. An integer is never rounded. */
export function figure(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)))
}

export function shareOf(part: number, whole: number): string {
  return `${Number(((100 * part) / Math.abs(whole)).toPrecision(3))}%`
}
