import type { Output } from '../../host/web/contract.ts'

export type Run = Output<'run'>['report']
export type Kind = Run['kind']
export type RunOf<K extends Kind> = Extract<Run, { kind: K }>
export type Working = Output<'run'>['working']
export type Summary = Pick<Run, 'id' | 'status' | 'interrupted' | 'waits'>

export function isFinal({ status }: Summary): boolean {
  return status === 'completed' || status === 'failed' || status === 'cancelled'
}

export function isStopped({ status, interrupted }: Summary): boolean {
  return interrupted || status === 'paused' || status === 'failedClosed'
}

export function stateOf({ status, interrupted, waits }: Summary): string {
  return interrupted ? 'interrupted' : (waits[0]?.state ?? status)
}
