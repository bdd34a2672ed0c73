import type { RunOf } from '../../page/run.ts'

export type Research = RunOf<'research'>
