// How often a right entry wins a match on a feature. docs/internals/cross-testing.md gives the method.
import { readdirSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parse } from 'yaml'
import * as z from 'zod'
import { playedCaller, playedPorts } from '../../scripts/harness/played-host.ts'
import { createRepository, writeFiles } from '../../scripts/harness/repository.ts'
import { withScratchFolder } from '../../src/actors/base/files.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import type { RunReport } from '../../src/actors/runs/catalog.ts'
import { Troupe } from '../../src/actors/runs/troupe.ts'
import type { ArenaDetails } from '../../src/actors/workflows/arena/scoreboard.ts'
import { table } from '../../src/host/render/format.ts'
import { byRank, decideAsReleased } from '../../src/machines/arena/ranking.ts'
import { present } from '../../src/machines/base/present.ts'

const files = z.record(z.string(), z.string())
const taskSchema = z.object({
  task: z.string(),
  check: z.string(),
  base: files,
  hidden: files,
  entries: z.array(z.object({ kind: z.enum(['right', 'wrong', 'idle']), files: files.default({}) })),
})
type Task = z.infer<typeof taskSchema>

/** The contestants never get the hidden test. With `withHidden`, the final checks do. */
function play(
  { task, check, base, hidden, entries }: Task,
  withHidden: boolean,
): Promise<RunReport<ArenaDetails>> {
  return withScratchFolder(tmpdir(), async (scratch) => {
    const root = createRepository(join(scratch, 'repo'), base)
    if (withHidden) writeFiles(root, hidden)
    const ports = playedPorts(
      ({ route }) =>
        ({ write }) =>
          write(present(entries[Number(route.model)]).files),
    )
    // The entries are fixed and their tests repeat, so further tries and rounds would change nothing.
    const settings = settingsSchema.parse({ arena: { maxRetries: 0, finalRounds: 1 } })
    const troupe = new Troupe({ dataPath: join(scratch, 'troupe'), settings, ports })
    try {
      const request = {
        objective: task,
        contestants: entries.map((_, index) => ({ model: String(index) })),
        checks: [{ command: check }],
        hidden_files: withHidden ? Object.keys(hidden) : [],
      }
      const { id, settled } = await troupe.start('arena', request, playedCaller(root))
      await settled
      return (await troupe.catalog.report(id)) as RunReport<ArenaDetails>
    } finally {
      await troupe.close()
    }
  })
}

const folder = join(import.meta.dirname, 'tasks')
const withHidden = process.argv.includes('--hidden')
const results: {
  winner: string
  byChecks: string
  firstByChecks: string
  smallest: string
  chance: number
  chanceAmongChanged: number
}[] = []
for (const name of readdirSync(folder).sort()) {
  const task = taskSchema.parse(parse(readFileSync(join(folder, name), 'utf8')))
  const { winner, contestants, baseScore, tied } = await play(task, withHidden)
  const kindOf = (id: string | null | undefined): string =>
    id ? present(task.entries[Number(id.slice(1)) - 1]).kind : 'none'
  const entrants = contestants.map(({ id, score, linesChanged }) => ({
    id,
    score,
    linesChanged,
    finished: true,
  }))
  const changed = entrants.filter(({ linesChanged }) => linesChanged > 0)
  const result = {
    winner: kindOf(winner),
    isTie: tied.length > 0,
    byChecks: kindOf(decideAsReleased(present(baseScore), entrants).winner),
    firstByChecks: kindOf(entrants.toSorted(byRank)[0]?.id),
    smallest: kindOf(changed.toSorted(byRank)[0]?.id),
    chance: task.entries.filter(({ kind }) => kind === 'right').length / task.entries.length,
    chanceAmongChanged: task.entries.filter(({ kind }) => kind === 'right').length / changed.length,
  }
  results.push(result)
  console.log(`${name}: ${result.winner}${result.isTie ? ', in a tie' : ''}`)
}

const share = (count: number): string =>
  `${Number(count.toFixed(1))} of ${results.length} (${Math.round((100 * count) / results.length)}%)`
const row = (title: string, kinds: string[]): string[] => [
  title,
  ...['right', 'wrong', 'idle', 'none'].map((kind) => share(kinds.filter((one) => one === kind).length)),
]
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)
console.log(
  table(
    ['RULE', 'RIGHT', 'WRONG', 'IDLE', 'NO WINNER'],
    [
      row(
        'The winner',
        results.map(({ winner }) => winner),
      ),
      row(
        'The winner by the checks alone',
        results.map(({ byChecks }) => byChecks),
      ),
      row(
        'First by the checks and size',
        results.map(({ firstByChecks }) => firstByChecks),
      ),
      row(
        'The same, without the idle',
        results.map(({ smallest }) => smallest),
      ),
      ['Chance', share(sum(results.map(({ chance }) => chance))), '', '', ''],
      [
        'Chance, without the idle',
        share(sum(results.map(({ chanceAmongChanged }) => chanceAmongChanged))),
        '',
        '',
        '',
      ],
    ],
  ),
)
