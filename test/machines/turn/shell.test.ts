import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { mayWrite, splitShell } from '../../../src/machines/shell/shell.ts'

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
