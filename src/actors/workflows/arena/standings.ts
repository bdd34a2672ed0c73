// How each model has done in one repository's matches.
import { present } from '../../../machines/base/present.ts'
import { gitSettingsOf, type LimitSettings } from '../../config/limits.ts'
import { readSpec } from '../../runtime/run-spec.ts'
import type { Store } from '../../store/store.ts'
import { median } from '../../work/measuring/statistics.ts'
import { findRepository } from '../../workspace/repository.ts'
import { isWithdrawn } from './results.ts'
import { arenaDetails } from './scoreboard.ts'
import { matchSpecSchema } from './spec.ts'

/** An entry of `troupe standings --json`. Scripts rely on these fields. */
export interface Standing {
  provider: string
  model: string
  effort: string | null
  /** The completed matches that it took part in, and how many of those had a winner. */
  matches: number
  decided: number
  wins: number
  /** Those of its wins that it got in a tie with another model, by the smaller change. */
  winsBySize: number
  /** The medians are over its entries. It can have several in one match. */
  entries: number
  medianMs: number
  /** Null if none of its entries had a price. */
  medianUsd: number | null
  pricedEntries: number
}

/** Most wins first. A contestant that was withdrawn or never started has not taken part. */
export async function standingsAt(store: Store, limits: LimitSettings, folder: string): Promise<Standing[]> {
  const { commonDir } = await findRepository(folder, gitSettingsOf(limits))
  const keyOf = ({ provider, model, effort }: Pick<Standing, 'provider' | 'model' | 'effort'>): string =>
    JSON.stringify([provider, model, effort])
  const all = store.runs.finishedIn(commonDir, 'arena').flatMap((row) => {
    const { contestants, winner, tied, verdict } = arenaDetails({
      store,
      row,
      spec: readSpec(matchSpecSchema, row.spec),
    })
    const tiedModels = new Set(contestants.filter(({ id }) => tied.includes(id)).map(keyOf))
    return contestants
      .filter((one) => verdict !== null && one.requests > 0 && !isWithdrawn(one))
      .map((one) => ({
        ...one,
        match: row.id,
        isDecided: winner !== null,
        hasWon: one.id === winner,
        isTie: tiedModels.size > 1,
      }))
  })
  const standings = [...Map.groupBy(all, keyOf).values()].map((own): Standing => {
    const { provider, model, effort } = present(own[0])
    const matchesOf = (some: typeof own): number => new Set(some.map(({ match }) => match)).size
    const [wins, costs] = [own.filter(({ hasWon }) => hasWon), own.flatMap(({ costUsd }) => costUsd ?? [])]
    return {
      provider,
      model,
      effort,
      matches: matchesOf(own),
      decided: matchesOf(own.filter(({ isDecided }) => isDecided)),
      wins: wins.length,
      winsBySize: wins.filter(({ isTie }) => isTie).length,
      entries: own.length,
      medianMs: median(own.map(({ ms }) => ms)),
      medianUsd: costs.length === 0 ? null : median(costs),
      pricedEntries: costs.length,
    }
  })
  return standings.toSorted(
    (a, b) => b.wins - a.wins || a.matches - b.matches || a.model.localeCompare(b.model),
  )
}
