// Checks suggest.mjs against a reference, and counts the blocks of its code that V8 executes.
// Unlike a time, the count is the same on every run.
import { Session } from 'node:inspector/promises'

let seed = 2024
const random = (below) => (seed = (seed * 48271) % 2147483647) % below
const letter = () => 'etaoinshrdlcum'[random(14)]
const dictionary = [
  ...new Set(Array.from({ length: 500 }, () => Array.from({ length: 3 + random(9) }, letter).join(''))),
]
const typos = Array.from({ length: 20 }, () => {
  const letters = dictionary[random(dictionary.length)].split('')
  letters.splice(random(letters.length), random(2), letter().repeat(random(3)))
  return letters.join('')
})

function distance(from, to) {
  const known = new Map()
  const between = (i, j) => {
    if (i === 0 || j === 0) return i + j
    const key = i * 100 + j
    if (!known.has(key)) {
      known.set(
        key,
        Math.min(
          between(i - 1, j) + 1,
          between(i, j - 1) + 1,
          between(i - 1, j - 1) + Number(from[i - 1] !== to[j - 1]),
        ),
      )
    }
    return known.get(key)
  }
  return between(from.length, to.length)
}

const expected = typos.map((typo) => {
  const distances = dictionary.map((entry) => distance(typo, entry))
  return [0, 1, 2].flatMap((edits) => dictionary.filter((_, index) => distances[index] === edits).sort())
})

const session = new Session()
session.connect()
await session.post('Profiler.enable')
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true })
const { suggest } = await import('./suggest.mjs')
const actual = typos.map((typo) => suggest(typo, dictionary, 2))
const { result } = await session.post('Profiler.takePreciseCoverage')

for (const [index, typo] of typos.entries()) {
  const [wanted, got] = [String(expected[index]), String(actual[index])]
  if (got === wanted) continue
  console.error(`Wrong suggestions for "${typo}": expected [${wanted}], got [${got}].`)
  process.exit(1)
}

const { functions } = result.find(({ url }) => url.endsWith('/suggest.mjs'))
// The module's own body is left out, as it is not counted when Node has it in its compile cache.
const called = functions.filter(({ ranges }) => ranges[0].startOffset > 0)
const operations = called.flatMap(({ ranges }) => ranges).reduce((sum, { count }) => sum + count, 0)
console.log(JSON.stringify({ operations }))
