// Units of time and of size, and rates that are made of them, such as ns/op and MB/s.
import { convert, type Unit } from 'convert'

const spellings: Record<string, string> = {
  us: 'µs',
  usec: 'µs',
  nsec: 'ns',
  msec: 'ms',
  milli: 'ms',
  sec: 's',
  hr: 'h',
  纳秒: 'ns',
  微秒: 'µs',
  毫秒: 'ms',
  秒: 's',
  分钟: 'min',
  小时: 'h',
}
/** The library knows more, such as `mb` for a millibit, which no benchmark means. */
const kinds = [
  /^([pnµμm]?s|min|h|d|(nano|micro|milli)?second|minute|hour|day)$/,
  /^([kKMGT]?B|[KMGT]iB|byte)$/,
]
export const multipliers: Partial<Record<string, number>> = { k: 1e3, K: 1e3, M: 1e6, G: 1e9 }

function singular(name: string): string {
  const word = /^(sec|milli|min|hour)/i.test(name) ? name.toLowerCase() : name
  const bare = word.length > 2 ? word.replace(/s$/, '') : word
  return Object.hasOwn(spellings, bare) ? String(spellings[bare]) : bare
}

const kindOf = (name: string): number => kinds.findIndex((kind) => kind.test(singular(name)))

export function isKnownUnit(unit: string): boolean {
  return unit === '%' || unit.split('/').some((name) => kindOf(name) >= 0)
}

/** Undefined if the two units do not measure the same thing. */
export function converted(value: number, from: string, to: string): number | undefined {
  if (from === to) return value
  const [[fromTop = '', fromPer = ''], [toTop = '', toPer = '']] = [from.split('/'), to.split('/')]
  const [top, per] = [ratio(fromTop, toTop), ratio(fromPer, toPer)]
  // Rounded, so that the same amount in two units is the same number.
  return top && per && Number(((value * top) / per).toPrecision(12))
}

function ratio(fromName: string, toName: string): number | undefined {
  const [from, to] = [singular(fromName), singular(toName)]
  if (from === to) return 1
  if (kindOf(fromName) >= 0 || kindOf(toName) >= 0)
    return kindOf(fromName) === kindOf(toName)
      ? convert(1, from as Unit as 's').to(to as Unit as 's')
      : undefined
  // As from Melem to Kelem, or to elem.
  const [[fromScale, fromRest], [toScale, toRest]] = [withoutMultiplier(from), withoutMultiplier(to)]
  return fromRest === toRest ? fromScale / toScale : undefined
}

function withoutMultiplier(name: string): [scale: number, rest: string] {
  const scale = name.length > 2 ? multipliers[name.charAt(0)] : undefined
  return scale === undefined ? [1, name] : [scale, name.slice(1)]
}
