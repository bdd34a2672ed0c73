import type { RunOf } from '../../page/run.ts'

export type Match = RunOf<'arena'>
