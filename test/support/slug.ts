// A repository whose checks pass, and ways to add slug() to it. Its tests are shell scripts, which start quickly.
import { arena, writes } from './arena-rig.ts'
import type { Move, RigOptions } from './rig.ts'

export const expects = (call: string, wanted: string) =>
  `. ./text.sh; got=$(${call}); [ "$got" = "${wanted}" ] || { echo "AssertionError: ${call} gave $got"; exit 1; }\n`

const greet = 'greet() { echo hello; }\n'
export const withSlug = (sed: string, padding = 0) =>
  `${greet}${'\n'.repeat(padding)}slug() { echo $1 | sed '${sed}'; }\n`
export const strongTest = { 'test/slug.sh': expects("slug 'a b c'", 'a-b-c') }

export const right = (padding = 2, tests: object = strongTest) =>
  writes({ 'text.sh': withSlug('s/ /-/g', padding), ...tests })
export const firstSpaceOnly = (tests: object = { 'test/slug.sh': expects("slug 'a b'", 'a-b') }) =>
  writes({ 'text.sh': withSlug('s/ /-/'), ...tests })

export function slugArena(players: Record<string, Move>, options: RigOptions = {}) {
  const files = {
    'text.sh': greet,
    'test/greet.sh': expects('greet', 'hello'),
    'check.sh': 'for each in $(find test -type f | sort); do sh $each || exit 1; done',
    ...options.files,
  }
  const r = arena(players, { ...options, files, arena: { finalRounds: 1, ...options.arena } })
  const task = { objective: 'Add slug()', checks: [{ command: 'sh check.sh' }] }
  return {
    ...r,
    start: (request = {}) => r.start({ ...task, ...request }),
    play: (request = {}) => r.play({ ...task, ...request }),
  }
}

export const ranking = (match: any) => match.contestants.map(({ model }: any) => model)
export const statuses = (match: any) =>
  match.crossTests.sets.map(({ owner, status }: any) => `${owner} ${status}`)
