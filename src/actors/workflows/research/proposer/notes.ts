// The notes that a run's proposers share.
import * as z from 'zod'
import type { AgentTool } from '../../../base/ports.ts'
import { oneLine } from '../../../base/text.ts'
import { noteKinds, type ProposerNote } from '../../../store/proposer-notes.ts'
import type { ProposerScope } from './scope.ts'

const noteChars = 400
const mostNotes = { learned: 12, next: 6 }

const schema = z.strictObject({
  learned: z.string().optional(),
  next: z.string().optional(),
  remove: z.array(z.number()).optional(),
})

export function noteLines(notes: ProposerNote[]): string[] {
  return notes.map(({ number, kind, text, attempt, earlierRun }) => {
    const source = earlierRun === null ? `#${attempt}` : 'an earlier run, whose code may have differed'
    return `- Note ${number}, ${kind === 'learned' ? 'learned' : 'to try next'} (${source}): ${text}`
  })
}

export function notesTool({
  run: { store, runId },
  number: attempt,
}: ProposerScope): AgentTool<z.infer<typeof schema>> {
  const notes = store.proposerNotes
  function write({ remove = [], ...texts }: z.infer<typeof schema>): string {
    const given = noteKinds
      .map((kind) => ({ kind, text: oneLine(texts[kind] ?? '', Infinity) }))
      .filter(({ text }) => text !== '')
    const long = given.find(({ text }) => text.length > noteChars)
    if (long)
      return `Nothing was saved: "${long.kind}" has ${long.text.length} characters. Give at most ${noteChars}.`
    if (given.length + remove.length === 0) return 'Nothing was saved. Give learned, next or remove.'

    const before = notes.of(runId)
    const kept = before.filter(({ number }) => !remove.includes(number))
    // An attempt that starts again after a kill may write the same note twice.
    const added = given.filter(
      ({ kind, text }) => !kept.some((one) => one.kind === kind && one.text === text),
    )
    for (const note of added) notes.add(runId, { ...note, attempt })
    for (const { number } of before.filter((one) => !kept.includes(one))) notes.remove(runId, number)
    const dropped = noteKinds.flatMap((kind) =>
      notes
        .of(runId)
        .filter((one) => one.kind === kind)
        .slice(0, -mostNotes[kind]),
    )
    for (const { number } of dropped) notes.remove(runId, number)
    return [
      dropped.length === 0 ? 'Saved.' : 'Saved. To make room, this was dropped:',
      ...noteLines(dropped),
    ].join('\n')
  }
  return {
    name: 'update_notes',
    description: `Tell later proposers one thing that you learned, or what to try next, in at most ${noteChars} characters each. Remove outdated notes by number.`,
    schema,
    execute: async (args) => store.db.transaction(() => write(args)),
  }
}
