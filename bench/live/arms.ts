import { join } from 'node:path'
import type { JevRelay } from './jev-relay.ts'
import type { Arm } from './plan.ts'
import type { Meter, PlanMeter } from './spend.ts'

const off = (...ids: string[]): object[] => ids.map((id) => ({ id, disabled: true }))

const delegation = [
  'tool-subagent',
  'tool-subagent-fork',
  'tool-subagent-control',
  'tool-subagent-list-agents',
  'tool-workflow',
  'tool-ralph',
]

/** The rows that put all of a dsh's spend through the meter. */
export function meterRows(meter: Meter): object[] {
  return [
    { insert: [{ id: 'bench-meter', name: join(import.meta.dirname, 'meter-plugin.ts'), config: meter }] },
    // A search can find the published fix, and is billed past the meter. A title is no part of the work.
    ...off('tool-web', 'session-title-llm'),
  ]
}

/** The rows of an arm's `cordis.patch.yml`. */
export function rowsFor(arm: Arm, meter: PlanMeter, jev: JevRelay | undefined): object[] {
  const { turn, prices } = meter.plan
  // Thinking harder would win cases by itself, so no arm may.
  const config = { prices, turn: { ...turn, mode: 'auto', adaptiveEffort: 'off', ...jev?.settings } }
  const own = {
    single: off('troupe', ...delegation),
    subagents: off('troupe'),
    'troupe-local': [{ id: 'troupe', config }],
    'troupe-jev': [{ id: 'troupe', config }],
  }
  return [...meterRows(meter), ...own[arm]]
}
