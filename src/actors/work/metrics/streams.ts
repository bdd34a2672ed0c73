import type { Printing, Reading } from '../../../machines/measuring/metric.ts'

export const streamNames = ['stdout', 'stderr'] as const
export type Streams = Record<(typeof streamNames)[number], string>

export type Read = Reading & { printed?: Printing }
