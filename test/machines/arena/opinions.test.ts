import { expect, test } from 'vitest'
import { knockout, unbeaten } from '../../../src/machines/arena/opinions.ts'

/** `wins` has `xy` if the judge prefers x to y. Otherwise it prefers whichever it is shown first. */
test.each([
  ['one is better than all', 'abc', ['ba', 'bc'], 'b', 4],
  ['the last beats the first, and so meets the one that drew', 'abc', ['ca', 'cb'], 'c', 6],
  ['the last beats the first, and draws with the other', 'abc', ['ca'], 'bc', 6],
  ['one that has lost meets nobody again', 'abc', ['ab', 'ca'], 'c', 4],
  ['position alone decides', 'abcd', [], 'abcd', 6],
  ['two have the same code', 'aAb', ['ba', 'bA'], 'b', 4],
])('when %s', async (_, ids, wins, left, requests) => {
  const tied = ids.split('').map((id) => ({ id, tree: id.toLowerCase() }))
  const opinions = await knockout(tied, async (a, b) => ({
    shown: [a.id, b.id],
    preferred: (wins as string[]).includes(b.id + a.id) ? b.id : a.id,
    reasons: '',
    problem: null,
  }))
  expect([unbeaten(opinions, ids.split('')).join(''), opinions.length]).toEqual([left, requests])
})
