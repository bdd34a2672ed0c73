import { expect, test } from 'vitest'
import { patchText } from '../../src/host/render/patch.ts'
import { wordsOf } from '../../src/host/slash-command.ts'

test.each([
  [` arena don't break a(b) && it's "fine"`, ['arena', "don't", 'break', 'a(b)', '&&', "it's", 'fine']],
  [`-c 'pytest -k "a b"' --check="npm test"`, ['-c', 'pytest -k "a b"', '--check=npm test']],
  ['arena 修复 “两个 词”', ['arena', '修复', '两个 词']],
])('reads %s', (line, words) => {
  expect(wordsOf(line)).toEqual(words)
})

test('a patch that is cut short says so', () => {
  expect(patchText(Buffer.from('+one\n+two\n+three\n'), 12)).toMatch(
    /^\+one\n\+two\n\[Cut short: the patch has 17 bytes/,
  )
})
