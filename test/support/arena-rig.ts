// The rig, for a match in which the file `a` must come to say yes.
import type { Files } from '../../scripts/harness/repository.ts'
import { matchRequestSchema } from '../../src/actors/workflows/arena/request.ts'
import { rig, type Move, type RigOptions } from './rig.ts'

export const writes =
  (files: Files): Move =>
  ({ write }) =>
    write(files)
export const idle: Move = () => 'It looks fine to me.'
export const checks = [{ command: 'grep -q yes a', weight: 3 }, { command: 'grep -q yes b' }]

export function arena(players: Record<string, Move>, options: RigOptions = {}) {
  const r = rig({ players, ...options, files: { a: 'no', b: 'yes', ...options.files } })
  const contestants = Object.keys(players).map((model) => ({ model }))
  const start = async (request: object = {}) =>
    r.troupe.start(
      'arena',
      matchRequestSchema.parse({ objective: 'Fix a', contestants, checks, ...request }),
      r.caller,
    )
  const report = async (id: string) => (await r.troupe.catalog.report(id)) as any
  async function play(request: object = {}) {
    const { id, settled } = await start(request)
    await settled
    return report(id)
  }
  return { ...r, start, report, play }
}

export const board = (match: any) =>
  match.contestants.map(({ model, status, score }: any) => `${model} ${status} ${score}`)
