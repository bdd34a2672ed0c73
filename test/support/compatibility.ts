// What a later build may not do to an interface. Each function lists the breaks, and allows any addition.
import { isDeepStrictEqual } from 'node:util'
import type { Verbs } from '../../scripts/fixtures/release/help.ts'
import type { Tools } from '../../scripts/fixtures/release/tools.ts'

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Every old field has the same value, and every list the same items in the same order. */
export function valueBreaks(old: unknown, now: unknown, path = ''): string[] {
  if (isObject(old) && isObject(now))
    return Object.keys(old).flatMap((key) => valueBreaks(old[key], now[key], `${path}.${key}`))
  if (Array.isArray(old) && Array.isArray(now) && old.length === now.length)
    return old.flatMap((item, index) => valueBreaks(item, now[index], `${path}[${index}]`))
  return old === now ? [] : [`${path} was ${JSON.stringify(old)}, and is ${JSON.stringify(now)}`]
}

/** For what `shapeOf` gives. A list may hold more shapes, and a field that was null may have any type. */
export function shapeBreaks(old: unknown, now: unknown, path = ''): string[] {
  if (isObject(old) && isObject(now))
    return Object.keys(old).flatMap((key) => shapeBreaks(old[key], now[key], `${path}.${key}`))
  if (Array.isArray(old) && Array.isArray(now))
    return old.flatMap((item) => unlessOneFits(now, (other) => shapeBreaks(item, other, `${path}[]`), path))
  return old === 'null' && now !== undefined ? [] : valueBreaks(old, now, path)
}

function unlessOneFits<Choice>(choices: Choice[], breaksOf: (choice: Choice) => string[], path: string) {
  return choices.map(breaksOf).sort((a, b) => a.length - b.length)[0] ?? [`${path} is empty`]
}

export function lostFrom(old: string[], now: string[]) {
  return old.filter((name) => !now.includes(name))
}

export function toolBreaks(old: Tools, now: Tools) {
  return Object.entries(old).flatMap(([name, { parameters }]) =>
    schemaBreaks(parameters, now[name]?.parameters, name),
  )
}

/** A keyword that is not known to be as wide as it was counts as narrower. */
function schemaBreaks(old: any, now: any, path: string): string[] {
  if (now === undefined) return [`${path} is gone`]
  if (old.anyOf) return old.anyOf.flatMap((branch: any) => schemaBreaks(branch, now, path))
  const { anyOf, properties = {}, items = {}, description: _description, ...keywords } = now
  const narrower = Object.keys(keywords).filter((keyword) => !isAsWide(keyword, old[keyword], now[keyword]))
  const breaks = narrower.map((keyword) => `${path} has a narrower ${keyword}`)
  if (anyOf) return [...breaks, ...unlessOneFits(anyOf, (branch) => schemaBreaks(old, branch, path), path)]
  return [
    ...breaks,
    ...Object.entries(old.properties ?? {}).flatMap(([key, inner]) =>
      schemaBreaks(inner, properties[key], `${path}.${key}`),
    ),
    ...(old.type === 'array' ? schemaBreaks(old.items ?? {}, items, `${path}[]`) : []),
  ]
}

function isAsWide(keyword: string, old: any, now: any) {
  if (keyword === 'required') return lostFrom(now, old ?? []).length === 0
  if (keyword === 'default' && old === undefined) return true
  if (old === undefined) return false
  if (keyword === 'enum') return lostFrom(old, now).length === 0
  if (keyword === 'type') {
    const types = [now].flat().flatMap((type) => (type === 'number' ? [type, 'integer'] : type))
    return lostFrom([old].flat(), types).length === 0
  }
  if (/^(min|exclusiveMin)/.test(keyword)) return now <= old
  if (/^(max|exclusiveMax)/.test(keyword)) return now >= old
  return isDeepStrictEqual(old, now)
}

/** Every old command line is still taken. An argument's name is only for show. */
export function verbBreaks(old: Verbs, now: Verbs) {
  return Object.entries(old).flatMap(([name, { arguments: words, flags }]) => {
    const verb = now[name]
    if (verb === undefined) return [`${name} is gone`]
    return [
      ...(takesAsMany(words, verb.arguments) ? [] : [`${name} takes other arguments`]),
      ...Object.entries(flags).flatMap(([flag, value]) => {
        const valueNow = verb.flags[flag]
        if (valueNow === undefined) return `${name} ${flag} is gone`
        // A flag that came to take a value, even an optional one, would take the next argument for it.
        const isSame = (value === '') === (valueNow === '') && takesAsMany([value], [valueNow])
        return isSame ? [] : `${name} ${flag} takes another value`
      }),
    ]
  })
}

function takesAsMany(old: string[], now: string[]) {
  const fewest = (words: string[]) => words.filter((word) => word.startsWith('<')).length
  const most = (words: string[]) => (words.some((word) => word.includes('...')) ? Infinity : words.length)
  return fewest(now) <= fewest(old) && most(now) >= most(old)
}

/** The values that were measured more often than before. */
export function repeatsIn(old: string[], now: string[]) {
  const times = (values: string[], value: string) => values.filter((one) => one === value).length
  return [...new Set(now)].filter((value) => times(now, value) > times(old, value))
}
