import { expect, test } from 'vitest'
import { wordsOf } from '../../src/host/cli/slash-command.ts'
import { patchText } from '../../src/host/render/patch.ts'

test.each([
  [` show don't a(b) && it's "fine"`, ['show', "don't", 'a(b)', '&&', "it's", 'fine']],
  [`-c 'pytest -k "a b"' --check="npm test"`, ['-c', 'pytest -k "a b"', '--check=npm test']],
  ['arena 修复 -c “两个 词”', ['arena', '-c', '两个 词', '--', '修复']],
  [
    'arena -m a Make -c default to "1",\n- add --json and --help -m b --check="npm test"',
    [
      'arena',
      '-m',
      'a',
      '-m',
      'b',
      '--check=npm test',
      '--',
      'Make -c default to "1",\n- add --json and --help',
    ],
  ],
  ['arena "Support python -m foo" -m a', ['arena', '-m', 'a', '--', 'Support python -m foo']],
  ['arena --help', ['arena', '--help']],
  ['arena -m a', ['arena', '-m', 'a']],
])('reads %s', (line, words) => {
  expect(wordsOf(line)).toEqual(words)
})

test('a patch that is cut short says so', () => {
  expect(patchText(Buffer.from('+one\n+two\n+three\n'), 12)).toMatch(
    /^\+one\n\+two\n\[Cut short: the patch has 17 bytes/,
  )
})

test('guidance is taken as it was typed', () => {
  expect(wordsOf('guide r-1 Try  "-O3", not -O2')).toEqual(['guide', '--', 'r-1', 'Try  "-O3", not -O2'])
})
