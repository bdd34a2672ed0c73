import * as z from 'zod'

export const modeSchema = z.enum(['auto', 'single', 'native'])
export type Mode = z.infer<typeof modeSchema>

export const featuresSchema = z.object({
  /** How the context may shrink, in order of preference. Empty leaves it to dsh. */
  compaction: z.array(z.enum(['selection', 'summary'])),
  review: z.boolean(),
  advisor: z.boolean(),
  effort: z.boolean(),
  delegation: z.enum(['untouched', 'capped', 'judged', 'refused']),
  learning: z.boolean(),
})
export type Features = z.infer<typeof featuresSchema>
export type ShrinkMethod = Features['compaction'][number]

export interface Switches {
  mode?: Mode
  contextSelection: 'jev' | 'local' | 'summary'
  reviewBeforeFinish: boolean
  advisorModel: string
  adaptiveEffort: string
}

const nothing: Features = {
  compaction: [],
  review: false,
  advisor: false,
  effort: false,
  delegation: 'untouched',
  learning: false,
}

/** Nothing costs money until the person has given a key or written out a mode. */
export function featuresOf(switches: Switches, hasKey: boolean): Features {
  const prefersSummary = switches.contextSelection === 'summary'
  const compaction: ShrinkMethod[] = prefersSummary ? ['summary', 'selection'] : ['selection', 'summary']
  const review = switches.reviewBeforeFinish
  switch (switches.mode ?? (hasKey ? 'auto' : undefined)) {
    case undefined:
      return { ...nothing, compaction: prefersSummary ? compaction : ['selection'] }
    case 'single':
      return { ...nothing, delegation: 'refused' }
    case 'native':
      return { ...nothing, review: review && hasKey, delegation: 'capped', learning: hasKey }
    case 'auto':
      return {
        compaction,
        review,
        advisor: switches.advisorModel !== 'off',
        effort: switches.adaptiveEffort !== 'off',
        delegation: 'judged',
        learning: true,
      }
  }
}
