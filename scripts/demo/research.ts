import { attemptOf, call, say } from '../harness/scripted-model.ts'
import type { Demo } from './demo.ts'

interface Edit {
  hypothesis: string
  find: string
  replace: string
}

const eachEntry = '  for (const entry of dictionary) {\n'

/** The stand-in's edits, good and bad, for the host to judge. */
const edits: Edit[] = [
  {
    hypothesis: 'Skip entries whose length alone rules them out',
    find: eachEntry,
    replace: `${eachEntry}    if (Math.abs(entry.length - word.length) > limit) continue\n`,
  },
  {
    hypothesis: 'Assume that the first letter is never mistyped',
    find: eachEntry,
    replace: `${eachEntry}    if (entry[0] !== word[0]) continue\n`,
  },
  {
    hypothesis: 'Sort the dictionary first, so that ties are already in order',
    find: 'of dictionary)',
    replace: 'of dictionary.toSorted((a, b) => (a < b ? -1 : 1)))',
  },
  {
    hypothesis: 'Skip entries that lack too many of the letters',
    find: '    const distance = editDistance',
    replace: `    let lacking = 0
    for (let at = 0; at < word.length && lacking <= limit; at++) {
      if (!entry.includes(word[at])) lacking++
    }
    if (lacking > limit) continue
    const distance = editDistance`,
  },
]

const evaluator = {
  id: 'spelling-operations',
  command: 'node',
  args: ['evaluate.mjs'],
  metricName: 'operations',
  metricDirection: 'minimize',
  evaluatorFiles: ['evaluate.mjs'],
}

export const researchDemo: Demo = {
  kind: 'research',
  example: 'spelling',
  config: () => ({ research: { evaluatorRegistrations: [evaluator] } }),
  tool: 'autoresearch',
  request: () => ({
    objective: 'Make suggest() execute fewer operations, with exactly the same results',
    run_tag: 'fewer-operations',
    evaluator_id: evaluator.id,
    mutable_globs: ['suggest.mjs'],
    max_experiments: edits.length,
  }),
  standIn({ step, prompt }) {
    const edit = edits[attemptOf({ prompt }) - 1]
    if (edit === undefined) return say('I have no more ideas.')
    if (step === 0) return call('read', { file_path: 'suggest.mjs' })
    if (step === 1)
      return call('edit', { file_path: 'suggest.mjs', old_string: edit.find, new_string: edit.replace })
    return say(edit.hypothesis)
  },
}
