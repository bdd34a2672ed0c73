// What the scripted stand-in says when there is no model: fixed edits, good and bad, for the host to judge.
import { attemptOf, call, say, type Script } from '../../test/support/scripted-model.ts'

interface Edit {
  hypothesis: string
  find: string
  replace: string
}

const eachEntry = '  for (const entry of dictionary) {\n'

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

export const standInAttempts = edits.length

export function standIn(request: object): Script {
  return ({ isChild, step, prompt, toolResults }) => {
    if (!isChild) return step === 0 ? call('autoresearch', request) : say(toolResults.at(-1) ?? '')
    const edit = edits[attemptOf({ prompt }) - 1]
    if (edit === undefined) return say('I have no more ideas.')
    if (step === 0) return call('read', { file_path: 'suggest.mjs' })
    if (step === 1)
      return call('edit', { file_path: 'suggest.mjs', old_string: edit.find, new_string: edit.replace })
    return say(edit.hypothesis)
  }
}
