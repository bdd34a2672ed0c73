import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { factsOf } from '../../../src/machines/session/facts.ts'
import { splitShell, statementsOf } from '../../../src/machines/shell/commands.ts'
import { quote } from '../../../src/machines/shell/quote.ts'
import { splitSubstitutions } from '../../../src/machines/shell/substitutions.ts'
import { tokensOfLine } from '../../../src/machines/shell/tokens.ts'
import { expandVariables, outsideQuotes, unquote } from '../../../src/machines/shell/words.ts'
import { mayWrite } from '../../../src/machines/shell/writes.ts'

test('splits at operators, but not inside quotes, comments or heredocs', () => {
  const line = `A=1 timeout 5 grep "a|b" 'c; d' 2>&1 | tee x && cat > f <<'END'\nrm -r it's\nEND\nls # a; b\n`
  expect(splitShell(line)).toEqual([
    { words: ['grep', 'a|b', 'c; d'], writesTo: [], followedBy: '|' },
    { words: ['tee', 'x'], writesTo: [], followedBy: '&&' },
    { words: ['cat'], writesTo: ['f'], followedBy: ';' },
    { words: ['ls'], writesTo: [], followedBy: '' },
  ])
})

test.each([
  'ls -la && cat a.ts | head -5',
  `cd src; rg -n 'a > b' . 2>/dev/null`,
  `grep '$(x)' a 2>&1`,
  `find . -name '*.py' | xargs grep -l x | sort | uniq -c`,
  `nl -ba a.rs | sed -n '1,20p;40,$p'`,
  `sed -n '/^def a/,/^def b/p' a.py`,
  'git -C repo --no-pager diff HEAD',
  `bash -lc 'git status && git log -3'`,
  'for f in a b; do wc -l $f; done',
  '',
])('knows that `%s` only reads', (command) => {
  expect(mayWrite(command)).toBe(false)
})

test.each([
  'echo a > b',
  'echo a>>b',
  'ls &> out',
  '> emptied',
  '(ls) > out',
  'ls\nrm a',
  'cat a | tee b',
  `sed -i 's/a/b/' c`,
  `sed -n 1p -i c`,
  `sed -n 'w out' c`,
  'find . -delete',
  'find . -exec rm {} +',
  'ls | xargs rm',
  'sort -o a a',
  'uniq a b',
  `awk '{ print > "out" }' a`,
  'git checkout .',
  'git diff --output=a',
  'echo "$(rm a)"',
  'echo `rm a`',
  'cat <(rm a)',
  `cat <<END\nit's $(rm a)\nEND`,
  `bash -c 'ls' > out`,
  'bash script.sh',
  './cat',
  'python fix.py',
  String.raw`echo $'it\'s'; rm a`,
  `find . $'-delete'`,
])('takes it that `%s` may write', (command) => {
  expect(mayWrite(command)).toBe(true)
})

test('copes with any text, and sees a write before it', () => {
  const noise = fc.string({ unit: fc.constantFrom(...`ab '"\\\n<>&|;()$#-`.split('')) })
  return fc.assert(
    fc.property(noise, (text) => mayWrite(`rm a; ${text}`)),
    { seed: 1 },
  )
})

test("decodes the escapes in bash's $'…'", () => {
  const [command] = splitShell(String.raw`cat $'a.py' $'it\'s\t\x41\101\u00e9\cA\q' $'a\0b' $$'\t'`)
  expect(command?.words).toEqual(['cat', 'a.py', "it's\tAAé\x01\\q", 'a', '$$\\t'])
})

test.each([
  ['a | b && c; d\ne', ['a |b ', 'c', 'd', 'e']],
  ['cat <<END\na; b\nEND\nc', ['cat <<END', 'c']],
  [`a | bash -c 'b; c'`, ['a |b', 'c']],
  [`bash -c 'a' > out`, [`bash -c 'a' > out`]],
])('splits %j into statements', (script, statements) => {
  expect(statementsOf(script)).toEqual(statements)
})

test.each([
  ['echo "a;b" > out && pytest', ['call', 'test']],
  [`bash -c 'cd a && python fix.py && pytest'`, ['call', 'test']],
  ['CI=1 \\\n  pytest', ['test']],
  ['cd a <<END\nrm b\nEND\npytest', ['test']],
])('finds whether %j writes before it tests', (command, kinds) => {
  const call = { tool: 'bash', name: 'bash', command } as const
  expect(factsOf({ kind: 'call', id: 0, text: '', output: '', call }).map(({ kind }) => kind)).toEqual(kinds)
})

test('moves substitutions out of a line, innermost first', () => {
  expect(splitSubstitutions('a "$(b $(c))" `d` $((1))', '?')).toEqual([
    '(c)',
    '(b ?)',
    '(d)',
    'a "?" ? $((1))',
  ])
})

test('reads a quoted word back unchanged', () => {
  const word = fc.string({ unit: fc.constantFrom(...'aC: \'"\\\n`!$#*;&~'.split('')) })
  const readBack = (text: string) => tokensOfLine(quote(text)).map((token) => unquote(token.text))
  return fc.assert(
    fc.property(word, (text) => {
      expect(readBack(text)).toEqual([text])
    }),
    { seed: 1 },
  )
})

test.each(['a;', '"\\', "$'\\", '$(', '$(a)', '${', '`a` ', '<<a\n'])(
  'reads a long run of %j quickly',
  (unit) => {
    const text = unit.repeat(200_000 / unit.length)
    // CPU time, so that a busy machine does not fail the test.
    const before = process.threadCpuUsage()
    mayWrite(text)
    statementsOf(text)
    outsideQuotes(text)
    for (const line of splitSubstitutions(text, '?'))
      for (const token of tokensOfLine(line)) expandVariables(token.text, () => '')
    expect(process.threadCpuUsage(before).user / 1e6).toBeLessThan(5)
  },
)
