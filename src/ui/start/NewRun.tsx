import type { ReactElement } from 'react'
import { Notice } from '../kit/basics.tsx'
import { useAddress } from '../navigation.ts'
import type { Kind } from '../page/run.ts'
import { everySecond, useServer } from '../server/queries.ts'
import { workflows } from '../workflows/table.ts'

/** `from` in the address names a run whose arguments fill the form. Any other parameter fills its field. */
export function NewRun({ kind }: { kind: Kind }): ReactElement {
  const { from, dialog: _, ...linked } = useAddress()?.parameters ?? {}
  const options = useServer('options', {}, { everyMs: 5 * everySecond })
  const earlier = useServer('request', from === undefined ? null : { id: from })
  if (options.data === undefined || (from !== undefined && earlier.data === undefined))
    return <Notice>{options.error ?? earlier.error}</Notice>

  const draftKey = JSON.stringify([kind, from, linked])
  const views = workflows[kind]
  return (
    <views.Form
      key={draftKey}
      draftKey={draftKey}
      options={options.data}
      // The earlier run's name is taken.
      given={{ ...earlier.data, run_tag: undefined, ...linked }}
    />
  )
}
