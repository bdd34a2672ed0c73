import { resolve } from 'node:path'
import type { Command } from 'commander'
import { oneLine } from '../../../actors/base/text.ts'
import type { Troupe } from '../../../actors/runs/troupe.ts'
import { standingsAt, type Standing } from '../../../actors/workflows/arena/standings.ts'
import { dollars, duration, shareOf } from '../../../machines/base/amounts.ts'
import type { Terminal } from '../../cli/terminal.ts'
import { json, table } from '../../render/format.ts'

export async function standingsOf(troupe: Troupe, folder: string): Promise<Standing[]> {
  return standingsAt(troupe.store, await troupe.limitsOf('arena'), folder)
}

export function addStandingsVerb(root: Command, { open, print, shell, here }: Terminal): void {
  root
    .command('standings')
    .description("show how each model has done in this repository's matches")
    .option('-C, --repository <folder>', 'work as if in this folder')
    .option('--json', 'print JSON')
    .action(async (options: { repository?: string; json?: true }) => {
      const folder = resolve(shell?.cwd ?? here.workspace ?? '.', options.repository ?? '.')
      const standings = await standingsOf(await open(), folder)
      print(options.json ? json(standings) : standingsTable(standings))
    })
}

export function standingsTable(standings: Standing[]): string {
  if (standings.length === 0) return 'No match has been completed in this repository.'
  const rows = standings.map(({ provider, model, effort, matches, decided, wins, winsBySize, ...spend }) => [
    oneLine(effort === null ? model : `${model} (${effort})`, 50),
    oneLine(provider, 30),
    `${matches} (${decided} with a winner)`,
    `${wins} of ${matches}, ${shareOf(wins, matches)}${winsBySize > 0 ? ` (${winsBySize} in a tie)` : ''}`,
    spend.medianUsd === null ? '?' : `${dollars(spend.medianUsd)} (of ${spend.pricedEntries})`,
    `${duration(spend.medianMs)} (of ${spend.entries})`,
  ])
  return table(['MODEL', 'PROVIDER', 'MATCHES', 'WINS', 'MEDIAN COST', 'MEDIAN TIME'], rows)
}
