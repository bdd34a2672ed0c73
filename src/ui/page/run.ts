import type { Output } from '../../host/web/contract.ts'
import { say } from '../messages/say.ts'

export type Run = Output<'run'>['report']
export type Kind = Run['kind']
export type RunOf<K extends Kind> = Extract<Run, { kind: K }>
export type Step = Run['steps'][number]
export type Summary = Pick<Run, 'id' | 'objective' | 'status' | 'interrupted' | 'waits'>

export function isFinal({ status }: Summary): boolean {
  return status === 'completed' || status === 'failed' || status === 'cancelled'
}

export function isStopped({ status, interrupted }: Summary): boolean {
  return interrupted || status === 'paused' || status === 'failedClosed'
}

export function stateOf({ status, interrupted, waits }: Summary): string {
  return interrupted ? 'interrupted' : (waits[0]?.state ?? status)
}

/** Tells a run from any other, in a line. */
export function titleOf({ id, objective }: Summary): string {
  const [line = ''] = say(objective).trim().split('\n')
  return `${line.length > 80 ? `${line.slice(0, 79).toWellFormed()}…` : line} (${id})`
}
